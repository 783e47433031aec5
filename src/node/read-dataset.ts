import { closeSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Dense } from "../data/dense.js";
import { show } from "../data/errors.js";
import { checkOptions, either } from "../data/options.js";
import type { Sparse } from "../data/sparse.js";
import { type Dataset, isBytes, type ReadOptions, readRules } from "../io/dataset.js";
import type { FolderFile } from "../io/folder/files.js";
import { parseFolder } from "../io/folder/parse-folder.js";
import { parseSource } from "../io/parse-dataset.js";
import { badFile, within } from "../io/refusals.js";
import { bytesOf, CHUNK_BYTES, type Source, sourceOf } from "../io/source.js";
import { onFile } from "./file-error.js";

/** The options of `parseDataset`, with a path for the file of labels. */
export interface ReadDatasetOptions extends Omit<ReadOptions, "labels"> {
  /** The path or the bytes of a second file that holds the labels. */
  labels?: string | URL | Uint8Array;
}

const pathRule = {
  expected: "a path",
  accepts: (value: unknown): boolean => typeof value === "string" || value instanceof URL,
};

/** Reads a table or an image from a file, or a folder of images, of spectra or of 10x files. Text is streamed, and never held whole. */
export function readDataset(
  path: string | URL,
  options?: ReadDatasetOptions & { sparse?: false },
): Promise<Dataset<Dense>>;
export function readDataset(
  path: string | URL,
  options: ReadDatasetOptions & { sparse: true },
): Promise<Dataset<Sparse>>;
export function readDataset(path: string | URL, options?: ReadDatasetOptions): Promise<Dataset>;
export async function readDataset(path: string | URL, options?: ReadDatasetOptions): Promise<Dataset> {
  if (!pathRule.accepts(path))
    throw badFile(`The path is ${show(path)}. Pass a string, or give bytes to parseDataset.`);
  const name = path instanceof URL ? fileURLToPath(path) : path;
  const { labels, ...rest } = checkOptions("readDataset", options, {
    ...readRules,
    labels: either(pathRule, readRules.labels),
  });
  return onFile("read", name, () => {
    const all = {
      ...rest,
      labels: labels === undefined || isBytes(labels) ? labels : readFileSync(labels),
    };
    return within(name, () =>
      statSync(name).isDirectory()
        ? parseFolder(filesIn(name), all)
        : parseSource(fileSource(name), all, basename(name)),
    );
  });
}

function fileSource(path: string): Source {
  const status = statSync(path);
  // A pipe can be read only once.
  if (!status.isFile()) return sourceOf(readFileSync(path));
  return {
    size: status.size,
    *chunks(): Generator<Uint8Array> {
      const file = openSync(path, "r");
      try {
        for (let left = status.size; left > 0; ) {
          const chunk = new Uint8Array(Math.min(CHUNK_BYTES, left));
          const count = readSync(file, chunk);
          if (count === 0)
            throw badFile("The file shrank while it was read. Wait until it is written, then try again.");
          left -= count;
          yield chunk.subarray(0, count);
        }
      } finally {
        closeSync(file);
      }
    },
  };
}

/** Follows links, except to a folder above. Each file is read only as far as it is needed. */
function* filesIn(root: string, below: string = "", above: readonly string[] = []): Generator<FolderFile> {
  const folder = realpathSync(join(root, below));
  if (above.includes(folder)) return;
  for (const name of readdirSync(folder)) {
    const [path, full] = [`${below}${name}`, join(folder, name)];
    const status = statSync(full, { throwIfNoEntry: false });
    if (status?.isDirectory() && !name.startsWith(".")) yield* filesIn(root, `${path}/`, [...above, folder]);
    else {
      const source = status?.isFile() ? fileSource(full) : sourceOf(new Uint8Array(0));
      yield {
        path,
        source,
        get bytes(): Uint8Array {
          return bytesOf(source);
        },
      };
    }
  }
}
