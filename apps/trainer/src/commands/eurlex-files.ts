import { InputError } from "@nomen/core";
import { checkOneStdin } from "../check-inputs.js";
import type { Context } from "../context.js";

/** What `read` gives for each file, or for stdin. One bad page does not hold back the others, but fails the run. */
export async function* readEach<Item>(
  files: readonly string[],
  read: (file: string) => AsyncIterable<Item>,
  { status }: Context,
): AsyncGenerator<Item> {
  checkOneStdin(files);
  if (files.length === 0 && process.stdin.isTTY) {
    throw new InputError("BAD_USAGE", 'name a file, pipe one in, or give "-" to type it');
  }
  let refused = 0;
  for (const file of files.length > 0 ? files : ["-"]) {
    try {
      yield* read(file);
    } catch (error) {
      if (files.length < 2 || !(error instanceof InputError)) throw error;
      status.say(`error: ${error.message}`);
      refused++;
    }
  }
  status.summariseWarnings();
  if (refused > 0) throw new InputError("BAD_FILES", `${refused} of ${files.length} files could not be read`);
}
