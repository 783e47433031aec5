export type { Dataset, ImageSize } from "../io/index.js";
export { type ReadDatasetOptions, readDataset } from "./read-dataset.js";
