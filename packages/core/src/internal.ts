export { cacheFolder, download } from "./download.js";
export { describeCause, describePlace, unreadableFile } from "./errors.js";
export { parseJson, readJsonFile, readTextFile } from "./json-file.js";
export { keepOnnxOffline } from "./keep-onnx-offline.js";
export { describeDocument, documentError, originOf, setOrigin } from "./origin.js";
export { checkReplaceable, replaceFolder } from "./replace-folder.js";
export { request } from "./request.js";
export { scaleToUnit } from "./unit-length.js";
export { writeFileAtomic, writeJsonFile } from "./write-file.js";
