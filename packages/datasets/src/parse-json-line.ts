import { InputError, type Place } from "@nomen/core";
import { describeCause } from "@nomen/core/internal";

/** `item` is what a line should hold, such as "document". */
export function parseJsonLine(json: string, item: string, place: Place): unknown {
  if (json.startsWith("[")) {
    const message = `is a JSON list; write each ${item} on a line of its own, as \`jq -c '.[]'\` does`;
    throw new InputError("BAD_JSON", message, place);
  }
  try {
    return JSON.parse(json);
  } catch (cause) {
    const message = `is not valid JSON: ${describeCause(cause)}; write each ${item} as one object on one line`;
    throw new InputError("BAD_JSON", message, { ...place, cause });
  }
}
