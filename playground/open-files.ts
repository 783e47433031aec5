import sample from "../examples/fashion-sample.npz";
import { EvofeatError } from "../src/index.js";
import { isImage } from "../src/io/images/decode-image.js";
import { parseImages, type ReadOptions } from "../src/io/index.js";
import { type Inspection, inspectDataset } from "../src/io/inspect.js";
import { fromBase64 } from "../src/saved/base64.js";
import type { Chosen, Outcome } from "./messages.js";

const SAMPLE_SIZE = { width: 28, height: 28 };

/** Files in memory, which can be read with any options. */
export interface Opened {
  readonly holds: Outcome["holds"];
  inspect(options: ReadOptions): Inspection;
}

/** One file is a table or an image, and several are images. Null opens the sample. */
export async function open(files: readonly Chosen[] | null): Promise<Opened> {
  if (files === null) {
    return {
      holds: "tables",
      inspect: (options) => inspectDataset(fromBase64(sample), { size: SAMPLE_SIZE, ...options }),
    };
  }
  const read = await Promise.all(
    files.map(async ({ path, file }) => ({ path, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  if (read.length === 1 && !isImage(read[0].bytes)) {
    return { holds: "tables", inspect: (options) => inspectDataset(read[0].bytes, options) };
  }
  return { holds: "images", inspect: (options) => refusing(() => ({ dataset: parseImages(read, options) })) };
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
