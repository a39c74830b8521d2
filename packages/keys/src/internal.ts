export { createMentionSwapper, type SwapOptions } from "./mention-swapper.js";
export { spellType } from "./spell-type.js";
