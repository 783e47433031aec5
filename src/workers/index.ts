export type { Workers } from "../core/context.js";
export { createWorkers } from "./pool.js";
