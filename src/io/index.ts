export type { ColumnRole, Dataset, ImageSize, Note, Reading, ReadOptions, Role } from "./dataset.js";
export { imageToRow } from "./images/image-to-row.js";
export { type ImageFile, parseImages } from "./images/parse-images.js";
export { parseDataset } from "./parse-dataset.js";
