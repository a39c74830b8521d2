export { isFolder, listFiles } from "./files/list-files.js";
export { lockFolder } from "./files/lock-folder.js";
export { pathVariable } from "./files/path-variable.js";
export { readArchive } from "./files/read-archive.js";
export { checkOwnFolder, checkReplaceable, replaceFolder } from "./files/replace-folder.js";
export { realPath } from "./files/replaced-file.js";
export { removeStaleTemporaryFiles } from "./files/temporary-files.js";
export { replaceFile, writeFileAtomic, writeJsonFile } from "./files/write-file.js";
export { parseJson, readJsonFile } from "./json/json-file.js";
export { type JsonRecord, parseJsonValue, readJsonRecords } from "./json/read-records.js";
export { cacheFolder, download, userCacheFolder } from "./network/download.js";
export { keepOnnxOffline } from "./network/keep-onnx-offline.js";
export { request } from "./network/request.js";
export {
  checkNotBusy,
  LONGEST_WAIT_SECONDS,
  PassingFailure,
  type RetryOptions,
  secondsToWait,
  wasCutOff,
  withRetries,
} from "./network/retry.js";
export { findHeader, type Header, type HeaderOptions } from "./tables/find-header.js";
export { type Row, type RowOptions, readRows } from "./tables/read-rows.js";
export { checkEncoding, decodeText, notText } from "./text/decode.js";
export { checkLimit, type Limit, limitError } from "./text/limit.js";
export { quote } from "./text/quote.js";
export { nameOf, type ReadBytesOptions, readBytes, STDIN } from "./text/read-bytes.js";
export {
  type Batches,
  eachLine,
  type Line,
  type LineSource,
  readBatches,
  readLines,
  readTextFile,
  type TextOptions,
} from "./text/read-lines.js";
