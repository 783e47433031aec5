// The entry point of the one-file bundle.
export * from "../index.js";
export { createWorkers } from "./pool.js";
