export type { Dataset, ImageSize } from "../io/dataset.js";
export { type ReadDatasetOptions, readDataset } from "./read-dataset.js";
