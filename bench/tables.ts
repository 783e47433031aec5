import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";

export interface Rows {
  readonly X: Float64Array[];
  readonly y: number[];
}

export interface Table extends Rows {
  /** The fixed splits that come with the table. */
  readonly splits: { readonly train: Rows; readonly test: Rows }[];
}

const KINDS = {
  u1: Uint8Array,
  i1: Int8Array,
  u2: Uint16Array,
  i2: Int16Array,
  i4: Int32Array,
  i8: BigInt64Array,
  f4: Float32Array,
  f8: Float64Array,
};

function rowsOf(bytes: Uint8Array): Float64Array[] {
  const start = 10 + bytes[8] + 256 * bytes[9];
  const [, kind, count] = /'.(\w\d)'.*False.*\((\d+),/.exec(new TextDecoder().decode(bytes.subarray(10, start))) ?? [];
  const values = Float64Array.from(new KINDS[kind as "u1"](bytes.slice(start).buffer), Number);
  const width = values.length / Number(count);
  return Array.from({ length: Number(count) }, (_, row) => values.subarray(row * width, (row + 1) * width));
}

/** Reads `folder`/tables/`name`.npz, which holds X, y, and one row of `train` flags for each split. */
export function readTable(folder: string, name: string): Table {
  const files = unzipSync(readFileSync(join(folder, "tables", `${name}.npz`)));
  const X = rowsOf(files["X.npy"]);
  const y = rowsOf(files["y.npy"]).map(([label]) => label);
  const side = (flags: Float64Array, flag: number): Rows => ({
    X: X.filter((_, row) => flags[row] === flag),
    y: y.filter((_, row) => flags[row] === flag),
  });
  return { X, y, splits: rowsOf(files["train.npy"]).map((flags) => ({ train: side(flags, 1), test: side(flags, 0) })) };
}
