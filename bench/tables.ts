import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import type { ImageSize } from "../src/data/interfaces.js";
import { parseNpy } from "../src/io/npy.js";
import { blobs } from "../test/support/blobs.js";

export interface Rows {
  readonly X: Float64Array[];
  readonly y: number[];
  readonly groups?: number[];
}

export interface Table extends Rows {
  /** The fixed splits that come with the table. */
  readonly splits: { readonly train: Rows; readonly test: Rows }[];
  /** The split that other work reports on, where there is one. */
  readonly published?: Table["splits"][number];
}

function rowsOf(bytes: Uint8Array): Float64Array[] {
  const { shape, get } = parseNpy(bytes);
  const width = shape[1] ?? 1;
  return Array.from({ length: shape[0] }, (_, row) =>
    new Float64Array(width).map((_, column) => Number(get(row, column))),
  );
}

/** Reads `folder`/tables/`name`.npz, which holds X, y, and one row of `train` flags for each split. */
export function readTable(folder: string, name: string): Table {
  return readFile(join(folder, "tables", `${name}.npz`));
}

function readFile(path: string): Table {
  const files = unzipSync(readFileSync(path));
  const X = rowsOf(files["X.npy"]);
  const y = rowsOf(files["y.npy"]).map(([label]) => label);
  const groups = files["groups.npy"] && rowsOf(files["groups.npy"]).flatMap((row) => [...row]);
  const side = (flags: ArrayLike<number>, flag: number): Rows => {
    const isIn = (_: unknown, row: number) => flags[row] === flag;
    return { X: X.filter(isIn), y: y.filter(isIn), groups: groups?.filter(isIn) };
  };
  const split = (flags: ArrayLike<number>) => ({ train: side(flags, 1), test: side(flags, 0) });
  const published = files["published.npy"] && split(rowsOf(files["published.npy"]).flatMap((row) => [...row]));
  return { X, y, splits: rowsOf(files["train.npy"]).map(split), published };
}

/** The first split of orl, or without the data sets, random classes of its shape. */
export function faces(folder: string | undefined): Table["splits"][number] {
  if (folder !== undefined) return readTable(folder, "orl").splits[0];
  const { unseen, ...known } = blobs({ rows: 200, columns: 10_304, classes: 40, gap: 0.2 });
  const [train, test] = [known, unseen].map(({ X, y }) => ({ X: X.map((row) => Float64Array.from(row)), y }));
  return { train, test };
}

/** The tables by which accuracy is judged, each on its first five splits. */
export interface SuiteTable {
  readonly name: string;
  readonly kind: string;
  readonly imageSize?: ImageSize;
  /** Where the rows are series. */
  readonly channels?: number;
  readonly splits: Table["splits"];
  readonly published?: Table["published"];
  /** For a regression, the test error of a search in scikit-learn. */
  readonly expert: number;
}

/** Reads the tables that `folder`/`list`.json has, or only those named, one at a time. */
export function* readSuite(folder: string, names: readonly string[] = [], list = "suite"): Generator<SuiteTable> {
  const entries: Record<string, SuiteTable & { file: string }> = JSON.parse(
    readFileSync(join(folder, `${list}.json`), "utf8"),
  );
  for (const [name, { file, ...entry }] of Object.entries(entries)) {
    if (names.length > 0 && !names.includes(name)) continue;
    const { splits, published } = readFile(join(folder, file));
    yield { ...entry, name, splits: splits.slice(0, 5), published };
  }
}
