export { createMentionSwapper } from "./mention-swapper.js";
export { spellType } from "./spell-type.js";
