import { parseArgs } from "node:util";
import { PARTS } from "./parts.js";
import { SIZES } from "./sizes.js";

const USAGE = `Checks Nomen on this machine's GPU, and writes what it finds to one JSON file.

  --out FILE      the report (default: nomen-check.json)
  --minutes N     the time that all of it may take (default: 8, or 30 on a software driver)
  --size NAME     default or small (default: default, or small on a software driver)
  --only PARTS    some of ${Object.keys(PARTS).join(",")}
  --python FILE   the Python that has PyTorch (default: python3)`;

function parse() {
  const { values } = parseArgs({
    options: {
      out: { type: "string", default: "nomen-check.json" },
      minutes: { type: "string" },
      size: { type: "string" },
      only: { type: "string", default: Object.keys(PARTS).join(",") },
      python: { type: "string", default: "python3" },
      help: { type: "boolean" },
    },
  });
  const minutes = values.minutes === undefined ? undefined : Number(values.minutes);
  if (minutes !== undefined && !(minutes >= 1 && minutes <= 1440))
    throw new Error(`--minutes must be from 1 to 1440, not "${values.minutes}"`);
  if (values.size !== undefined && !Object.hasOwn(SIZES, values.size))
    throw new Error(`there is no size "${values.size}"`);
  const asked = values.only.split(",");
  const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown !== undefined) throw new Error(`there is no part "${unknown}"`);
  const needed = asked.flatMap((name) => [name, ...PARTS[name].needs]);
  return { ...values, minutes, parts: Object.keys(PARTS).filter((name) => needed.includes(name)) };
}

/** It ends the process on `--help` or a bad flag. */
export function readOptions() {
  try {
    const options = parse();
    if (!options.help) return options;
    console.log(USAGE);
    process.exit(0);
  } catch (error) {
    console.error(`error: ${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}
