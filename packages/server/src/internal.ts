export { checkTokenForm, isLoopback } from "./check-access.js";
