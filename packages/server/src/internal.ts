// The parts of a server, for `@nomen/labelling`.
export { addPage } from "./add-page.js";
export { checkTokenForm, guardAccess } from "./check-access.js";
export { createApp, listen, type Server } from "./listen.js";
export { ACCESS_OPTIONS } from "./options.js";
export { Refusal } from "./refusal.js";
