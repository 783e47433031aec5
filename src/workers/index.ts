export type { Workers } from "../data/pool.js";
export { createWorkers } from "./pool.js";
