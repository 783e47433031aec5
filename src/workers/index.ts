export type { Workers } from "../core/pool.js";
export { createWorkers } from "./pool.js";
