export {
  type Bridge,
  createKeyGenerator,
  type KeyGenerator,
  type KeyOptions,
  type Keys,
} from "./key-generator.js";
