import { type Document, InputError, type Link, type Span, setOrigin, type TypedSpan } from "@nomen/core";
import { nameOf, STDIN } from "@nomen/io";
import type { Warn } from "../format.js";
import { openProjectFile } from "./project-file.js";

/** What may follow a project's name and a colon. With neither, it gives the labelled sentences for training. */
export type ProjectPart = "held-out" | "unlabelled";
export const PART_SUFFIX = /(?<=.):(held-out|unlabelled)$/;

export interface StoredEntity extends TypedSpan {
  link?: Pick<Link, "id" | "title">;
}

interface StoredSentence {
  text: string;
  words?: Span[] | null;
  entities?: StoredEntity[] | null;
  /** Those that the project had when the sentence was labelled. */
  types?: string[] | null;
}

interface Row extends StoredSentence {
  number: number;
  id: string | null;
  meta: Record<string, unknown> | null;
}

const FROM = `
  FROM sentences JOIN documents ON documents.number = document LEFT JOIN answers ON answers.number = answer`;
const ROW = `json_object(
  'number', sentences.number, 'id', id, 'meta', json(meta), 'text', text, 'words', json(words),
  'entities', json(entities), 'types', json(types)
)`;
const PARTS = {
  training: {
    where: "entities IS NOT NULL AND NOT held_out",
    lacks: "no labelled sentence for training yet",
  },
  "held-out": { where: "entities IS NOT NULL AND held_out", lacks: "no labelled held-out sentence yet" },
  unlabelled: {
    where: "answer IS NULL AND key IS NOT NULL AND NOT held_out",
    lacks: "no sentence left to label",
  },
};

/** One document for each sentence of a part of a labelling project. */
export async function readProject(
  path: string,
  part: ProjectPart | undefined,
  warn: Warn,
): Promise<Document[]> {
  const file = nameOf(path);
  if (path === STDIN)
    throw new InputError("NOT_A_PROJECT", "a labelling project cannot be piped; name its file", { file });
  const project = await openProjectFile(path);
  try {
    const { where, lacks } = PARTS[part ?? "training"];
    const types = project.setting<string[]>("types");
    const all = project.rows<Row>(`SELECT ${ROW} AS row ${FROM} WHERE ${where} ORDER BY sentences.number`);
    // Such an answer says nothing, and no reader takes an empty `labelledTypes`.
    const rows = all.filter((row) => row.types?.some((type) => types.includes(type)) ?? true);
    if (rows.length < all.length)
      warn(
        { file },
        `sentences that were labelled before it had any of its types (${all.length - rows.length}) are left out`,
      );
    if (rows.length === 0) throw new InputError("EMPTY_FILE", `has ${lacks}`, { file });
    const [heldOut] = project.rows<number>(`SELECT count(*) AS row ${FROM} WHERE ${PARTS["held-out"].where}`);
    if (part === undefined && heldOut)
      warn({ file }, `its held-out sentences (${heldOut}) are left out; ${file}:held-out names them`);

    return rows.map(({ number, id, meta, ...sentence }) => {
      const document = {
        id: `${id ?? ""}#${number}`,
        ...sentenceToDocument(sentence, types),
        ...(meta && { meta }),
      };
      setOrigin(document, { file, record: number });
      return document;
    });
  } finally {
    project.close();
  }
}

/** A type that was added after the sentence was labelled is unknown in it, and not absent. */
export function sentenceToDocument(
  { text, words, entities, types }: StoredSentence,
  projectTypes: readonly string[],
): Document {
  const labelledTypes = projectTypes.filter((type) => types?.includes(type) ?? true);
  return {
    text,
    ...(entities && {
      entities: entities.map((entity) => ({ ...entity, text: text.slice(entity.start, entity.end) })),
    }),
    ...(labelledTypes.length < projectTypes.length && { labelledTypes }),
    ...(words && { words }),
    sentences: [{ start: 0, end: text.length }],
  };
}
