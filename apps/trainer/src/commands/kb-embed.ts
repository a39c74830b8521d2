import { embedEntities } from "@nomen/linking";
import type { Context } from "../context.js";
import { print, printJson } from "../output.js";
import { formatDuration, printable } from "../status-line.js";

interface KbEmbedFlags {
  kb: string;
  wordVectors?: string;
  seed?: number;
  json?: boolean;
}

export async function kbEmbed(
  { kb, wordVectors, seed, json }: KbEmbedFlags,
  { status, signal }: Context,
): Promise<void> {
  const started = performance.now();
  const summary = await embedEntities(kb, {
    wordVectors,
    seed,
    signal,
    onProgress(progress) {
      if (progress.kind === "download") status.download(progress);
      else status.advance("embedding", progress.entities, progress.totalEntities);
    },
  });
  const seconds = (performance.now() - started) / 1000;
  const { embedded, kept, withoutWords } = summary;
  const { name, width } = summary.wordVectors;
  if (withoutWords > 0) {
    status.warn(
      `${withoutWords} of ${embedded} entities have no word that ${name} knows, so context cannot speak for them`,
    );
  }
  if (json) return printJson({ ...summary, seconds });
  const count = `${embedded.toLocaleString("en")} ${embedded === 1 ? "entity" : "entities"}`;
  const others = kept > 0 ? `; ${kept.toLocaleString("en")} had a vector already` : "";
  await print(
    printable(`Embedded ${count} with ${name} (${width} wide) in ${formatDuration(seconds)}${others}.\n`),
  );
}
