import sample from "../examples/fashion-sample.npz";
import { EvofeatError } from "../src/index.js";
import { entriesOf, type FolderFile, isHidden } from "../src/io/folder/files.js";
import { isTenX } from "../src/io/folder/ten-x.js";
import { isImage } from "../src/io/images/decode-image.js";
import { imagesAmong } from "../src/io/images/read-images.js";
import type { ReadOptions } from "../src/io/index.js";
import { type Inspection, inspectDataset, inspectFolder } from "../src/io/inspect.js";
import { fromBase64 } from "../src/saved/base64.js";
import type { Chosen, Outcome } from "./messages.js";

const SAMPLE_SIZE = { width: 28, height: 28 };

/** Files in memory, which can be read with any options. */
export interface Opened {
  readonly holds: Outcome["holds"];
  inspect(options: ReadOptions): Inspection;
}

/** One file is a table or an image, and several are a folder. Null opens the sample. */
export async function open(files: readonly Chosen[] | null): Promise<Opened> {
  if (files === null) {
    return {
      holds: "tables",
      inspect: (options) => inspectDataset(fromBase64(sample), { size: SAMPLE_SIZE, ...options }),
    };
  }
  const read = await bytesOfFiles(files);
  if (read.length === 1 && !isImage(read[0].bytes)) {
    return {
      holds: "tables",
      inspect: (options) => inspectDataset(read[0].bytes, { sparse: "auto", ...options }, read[0].path),
    };
  }
  const entries = entriesOf(read);
  const holds = isTenX(entries) ? "tables" : 3 * imagesAmong(entries).length > read.length ? "images" : "spectra";
  return { holds, inspect: (options) => inspectFolder(read, { sparse: "auto", ...options }) };
}

/** Gives a refusal as a value, as `inspectDataset` does. */
export function refusing<Result>(read: () => Result): Result | { error: EvofeatError } {
  try {
    return read();
  } catch (error) {
    if (error instanceof EvofeatError) return { error };
    throw error;
  }
}

function bytesOfFiles(files: readonly Chosen[]): Promise<FolderFile[]> {
  return Promise.all(files.map(async ({ path, file }) => ({ path, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

/** The place of the one file that can only hold the labels: the smaller of two tables, or the only table among files that no subfolder gives a class. Otherwise −1. */
export async function findLabelFile(files: readonly Chosen[]): Promise<number> {
  const named = files.filter(
    ({ path }) =>
      /\.(csv|tsv|txt|xlsx|cls|npy)(\.gz)?$/i.test(path) &&
      !/(barcodes|features|genes)\.tsv/i.test(path) &&
      !isHidden(path),
  );
  if (files.length < 2 || named.length > 2) return -1;
  const read = await bytesOfFiles(named);
  const tables = named
    .filter((_, at) => inspectDataset(read[at].bytes).dataset?.format !== "spectra")
    .sort((a, b) => a.file.size - b.file.size);
  const folders = new Set(
    files.filter((file) => file !== tables[0]).map(({ path }) => path.slice(0, path.lastIndexOf("/") + 1)),
  );
  const isPlain = files.length === 2 || (tables.length === 1 && folders.size === 1 && !/\.txt$/i.test(tables[0].path));
  return isPlain ? files.indexOf(tables[0]) : -1;
}
