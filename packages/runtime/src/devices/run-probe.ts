import { execFile } from "node:child_process";
import { createRequire } from "node:module";

export type ProbeResult<Report> = { report: Report; log: string } | { failure: string };

/** Where a package's entry point is, if it is installed. */
export function findPackage(name: string): string | undefined {
  try {
    return createRequire(import.meta.url).resolve(name);
  } catch {
    return undefined;
  }
}

/**
 * Runs `body`, the text of an asynchronous CommonJS function of `entry`, in a child process. A GPU's native
 * libraries print what they like and can crash or hang, and none of that may reach the user's process.
 */
export function runProbe<Report>(
  body: string,
  entry: string,
  timeout: number,
  env: NodeJS.ProcessEnv = process.env,
): Promise<ProbeResult<Report>> {
  const script = `
    (async (entry) => { ${body} })(process.argv[1])
      .then((report) => ({ report }), (error) => ({ failure: String(error.message).split("\\n")[0].trim() }))
      .then((answer) => process.stdout.write("\\n" + JSON.stringify(answer), () => process.exit()));`;
  const options = { env, timeout, killSignal: "SIGKILL", windowsHide: true } as const;
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      ["--input-type=commonjs", "-e", script, entry],
      options,
      (error, output, log) => {
        try {
          resolve({ ...JSON.parse(output.split("\n").at(-1)!), log });
        } catch {
          const ending = error?.signal ?? `exit code ${error?.code ?? 0}`;
          resolve({ failure: error?.killed ? `no answer in ${timeout / 1000} s` : `it crashed (${ending})` });
        }
      },
    );
  });
}
