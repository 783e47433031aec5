import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { parseFolder } from "../../src/io/index.js";
import { npy, npyText, npz, rowsOf, utf8 } from "../support/files.js";
import { read, refusal, times } from "../support/tables.js";

const expected = {
  rows: 2,
  columns: 3,
  indptr: Int32Array.of(0, 2, 3),
  indices: Int32Array.of(0, 2, 2),
  values: Float64Array.of(1, 4, 9),
};
const list = (...values) => npy("<i4", [values.length], Int32Array.from(values));
const scipy = (format, arrays) =>
  npz({ format: npy("|S3", [], utf8(format)), shape: list(2, 3), data: list(1, 4, 9), ...arrays });

test.each(
  Object.entries({
    LIBSVM: "1 3:4 1:1\n2 3:9\n",
    "Matrix Market": "%%MatrixMarket matrix coordinate unsigned-integer general\n2 3 4\n2 3 9\n1 3 3\n1 1 1\n1 3 1\n",
    "ARFF with commas at the ends":
      "@relation r\n@attribute a real\n@attribute b real\n@attribute c real\n@attribute k {u,v,}\n@data\n{0 1,2 4,}\n0,0,9,v,\n",
    CSR: scipy("csr", { indptr: list(0, 2, 3), indices: list(0, 2, 2), y: npyText(["u", "v"]) }),
    CSC: scipy("csc", { indptr: list(0, 1, 1, 3), indices: list(0, 0, 1) }),
    COO: scipy("coo", { row: list(0, 0, 1), col: list(0, 2, 2) }),
    CSV: "a,b,c\n1,0,4\n0,0,9\n",
  }),
)("%s gives the same rows, sparse and dense", (_, file) => {
  expect(read(file, { sparse: true }).X).toEqual(expected);
  expect(rowsOf(read(file))).toEqual([
    [1, 0, 4],
    [0, 0, 9],
  ]);
});

test("a table too large to be dense is read where it is sparse", () => {
  const file = times(3000, (row) => `${row % 2} ${row + 1}:1 900000:2\n`).join("");
  expect(refusal(file).message).toMatch(/the sparse option/);
  expect(read(file, { sparse: "auto", classes: [1] }).X).toMatchObject({
    rows: 1500,
    columns: 900_000,
    values: { length: 3000 },
  });
});

test("a sparse matrix that points outside itself is refused", () => {
  expect(refusal(scipy("csr", { indptr: list(0, 2, 3), indices: list(0, 3, 2) })).message).toMatch(
    /has 3 where a whole number below 3/,
  );
  expect(refusal(scipy("dia", {})).message).toMatch(/tocsr/);
});

test.each([
  ["", "genes.tsv", utf8],
  ["GSM1_", "features.tsv.gz", gzipSync],
])("a 10x folder has cells for rows", (start, genes, save) => {
  const kind = (name) => (start ? `\t${name}` : "");
  const files = Object.entries({
    "matrix.mtx": "%%MatrixMarket matrix coordinate integer general\n3 2 3\n1 1 1\n3 1 4\n3 2 9\n",
    [genes]: `E1\tY${kind("Gene Expression")}\nE2\tTBCE${kind("Gene Expression")}\nE3\tTBCE${kind("Gene Expression")}\n`,
    "barcodes.tsv": "AC-1\nGT-1\n",
  }).map(([name, text]) => ({ path: `out/${start}${name}`, bytes: save(text) }));
  expect(parseFolder(files, { sparse: true, labels: utf8("barcode,type\nGT-1,b\nAC-1,t\n") })).toMatchObject({
    X: expected,
    y: ["t", "b"],
    featureNames: ["Y", "TBCE (E2)", "TBCE (E3)"],
  });
  expect(() => parseFolder(files.slice(0, 2))).toThrow(/no barcodes.tsv beside/);
});
