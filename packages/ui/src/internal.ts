export { ApiError, callApi } from "./call-api.js";
export { counted, percent, whole } from "./figures.js";
export { stepOf } from "./keys.js";
export { LineChart, type Series } from "./line-chart.js";
export { hueOf, MarkedText } from "./marked-text.js";
