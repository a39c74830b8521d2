/** Where in a user's files something is wrong. */
export interface Place {
  file: string;
  /** Counted from 1. */
  line?: number;
  /** Its position in a JSON list, counted from 1, since a whole list may be one line. */
  record?: number;
}

/** A failure that Nomen foresaw. Its message is written for the user and needs no stack trace. */
export class NomenError extends Error {
  override name = "NomenError";
  /** Stays the same between releases, whereas the message may be reworded. */
  readonly code: string;

  constructor(code: string, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** A failure that the caller can mend by giving another file, name or setting. */
export class InputError extends NomenError {
  override name = "InputError";
  readonly file: string | undefined;
  readonly line: number | undefined;

  constructor(code: string, message: string, options: Partial<Place> & { cause?: unknown } = {}) {
    const { file, line, record } = options;
    super(
      code,
      file === undefined ? message : `${describePlace({ file, line, record })}: ${message}`,
      options,
    );
    this.file = file;
    this.line = line;
  }
}

export function describePlace({ file, line, record }: Place): string {
  const place = line === undefined ? file : `${file}:${line}`;
  return record === undefined ? place : `${place} (record ${record})`;
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "it is a folder, not a file",
  ENOTDIR: "a part of the path is not a folder",
  EEXIST: "a file is in the way",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would be larger than is allowed",
  UND_ERR_SOCKET: "the connection was cut off",
  UND_ERR_BODY_TIMEOUT: "the server fell silent",
};

/** The innermost reason for a failure, in a few words. */
export function describeCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause !== undefined && !(error instanceof NomenError)) return describeCause(error.cause);
  const { code } = error as NodeJS.ErrnoException;
  return SYSTEM_CAUSES[code ?? ""] ?? (error.message || code || error.name);
}

export function unreadableFile(file: string, cause: unknown): InputError {
  return new InputError("UNREADABLE_FILE", `cannot be read: ${describeCause(cause)}`, { file, cause });
}

export function unwritableFile(file: string, cause: unknown): InputError {
  return new InputError("UNWRITABLE", `cannot be written: ${describeCause(cause)}`, { file, cause });
}
