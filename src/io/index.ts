import type { Dense } from "../data/dense.js";
import type { Sparse } from "../data/sparse.js";
import type { Dataset as AnyDataset } from "./dataset.js";

/** What a reader found. Its rows are dense, unless the option `sparse` was set. */
export type Dataset<Rows extends Dense | Sparse = Dense> = AnyDataset<Rows>;
export type { ColumnRole, ImageSize, Note, Reading, ReadOptions, Role } from "./dataset.js";
export type { FolderFile, FolderFile as ImageFile } from "./folder/files.js";
export { parseFolder, parseImages } from "./folder/parse-folder.js";
export { imageToRow } from "./images/image-to-row.js";
export { parseDataset } from "./parse-dataset.js";
export type { Dense, Sparse };
