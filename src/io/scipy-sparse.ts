// A sparse matrix as scipy.sparse.save_npz writes it, or its arrays saved by hand beside the labels.

import { show } from "../data/errors.js";
import type { NpyArray } from "./npy.js";
import { badFile, checkShape, unsupported } from "./refusals.js";
import type { Entry, EntryList } from "./table/entries.js";

export const SCIPY_ARRAYS = [
  "format",
  "shape",
  "data",
  "indices",
  "indptr",
  "row",
  "col",
  "coords",
  "offsets",
  "_is_array",
];

export function isScipySparse(names: readonly string[]): boolean {
  return names.includes("shape") && names.includes("data") && ["format", "indptr"].some((name) => names.includes(name));
}

export function openScipySparse(names: readonly string[], open: (name: string) => NpyArray): EntryList {
  const format = names.includes("format") ? String(open("format").get(0, 0)) : "csr";
  if (!/^(csr|csc|coo)$/.test(format))
    throw unsupported(`The sparse matrix is of the kind ${show(format)}. Save X.tocsr() with scipy.sparse.save_npz.`);
  const damaged = (what: string): Error =>
    badFile(`The sparse matrix is damaged: ${what}. Save it again with scipy.sparse.save_npz.`);
  const listIn = (name: string, length?: number): NpyArray => {
    const array = names.includes(name) ? open(name) : undefined;
    if (array?.shape.length !== 1 || array.isText || array.shape[0] !== (length ?? array.shape[0]))
      throw damaged(`${show(name)} is not a list of ${length ?? "its"} numbers`);
    return array;
  };
  const below = (array: NpyArray, at: number, limit: number): number => {
    const index = Number(array.get(at, 0));
    if (Number.isInteger(index) && index >= 0 && index < limit) return index;
    throw damaged(`it has ${index} where a whole number below ${limit} belongs`);
  };
  const [shape, data] = [listIn("shape", 2), listIn("data")];
  const [rows, columns] = [0, 1].map((at) => below(shape, at, Number.MAX_SAFE_INTEGER));
  const [count] = data.shape;
  checkShape(0, 0, count);
  const valueAt = (at: number): number => Number(data.get(at, 0));
  if (format === "coo") {
    const [ofRow, ofColumn] = [listIn("row", count), listIn("col", count)];
    return {
      rows,
      columns,
      isSparse: true,
      *entries(): Generator<Entry> {
        for (let at = 0; at < count; at++) yield [below(ofRow, at, rows), below(ofColumn, at, columns), valueAt(at)];
      },
    };
  }
  const [lines, width] = format === "csr" ? [rows, columns] : [columns, rows];
  const [indptr, indices] = [listIn("indptr", lines + 1), listIn("indices", count)];
  return {
    rows,
    columns,
    isSparse: true,
    *entries(): Generator<Entry> {
      for (let line = 0, at = below(indptr, 0, 1); line < lines; line++) {
        const end = below(indptr, line + 1, count + 1);
        if (end < at) throw damaged('"indptr" falls');
        for (; at < end; at++)
          yield format === "csr"
            ? [line, below(indices, at, width), valueAt(at)]
            : [below(indices, at, width), line, valueAt(at)];
      }
    },
  };
}
