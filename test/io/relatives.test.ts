import { runInNewContext } from "node:vm";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { NearestMean } from "../../src/index.js";
import { imageToRow, parseDataset } from "../../src/io/index.js";
import { joinBytes, npy, npz, rowsOf, utf8 } from "../support/files.js";
import { tif } from "../support/images.js";
import { lines, read, refusal, times } from "../support/tables.js";
import { xlsx } from "../support/workbooks.js";

test.each(["Batch", "plate_no", "Run ID", "injection.order", "Sequencing lane"])(
  "%s is bookkeeping, in a column or a line",
  (name) => {
    const table = [
      ["id", "class", name, "a", "b"],
      ...times(6, (row) => [`s${row}`, row < 3 ? "u" : "v", row < 3 ? 1 : 2, row / 7, row / 3 + 0.1]),
    ];
    const turned = table[0].map((_, at) => table.map((row) => row[at]));
    for (const dataset of [read(lines(table)), read(lines(turned), { transpose: true })]) {
      expect(dataset.featureNames).toEqual(["a", "b"]);
      expect(dataset.notes.join()).toContain(`"${name}" is left out`);
    }
    expect(read(lines(table), { keep: [name] }).X.columns).toBe(3);
  },
);

test("a workbook's booleans, errors, durations and wide characters", () => {
  const parts = unzipSync(xlsx({ Data: [[1]] }));
  const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const sheet = Object.keys(parts).find((name) => /worksheets.*xml$/.test(name));
  parts[sheet] = utf8(
    `<worksheet><sheetData><row>${["a", "b", "c", "d", "class"].map(text).join("")}</row><row><c t="b"><v>true</v></c><c t="e"><v>#SPILL!</v></c><c s="0"><v>0.25</v></c><c s="1"><v>1.5</v></c>${text("&#128512;")}</row></sheetData></worksheet>`,
  );
  parts["xl/styles.xml"] = utf8(
    '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[h]:mm"/></numFmts><cellXfs><xf numFmtId="46"/><xf numFmtId="164"/></cellXfs></styleSheet>',
  );
  const dataset = read(zipSync(parts), { allowMissing: true });
  expect([rowsOf(dataset), dataset.y]).toEqual([[[1, Number.NaN, 0.25, 1.5]], ["😀"]]);
});

test("a channel that is not read gets a note", () => {
  expect(read(tif(1, 1, [[9, 200]], { 277: 2, 338: 0 })).notes.join()).toMatch(/A channel of "image"/);
});

test.each([
  [joinBytes("RIFF\x24\0\0\0WAVEfmt \x10\0\0\0"), /WAV sound file/],
  [joinBytes("Spectral Data File\r\n\0\0"), /OMNIC/],
  [joinBytes("\n\n\xfe\xfe\0\0"), /OPUS/],
  [lines([["text", "label"], ...times(6, (row) => [`the cat sat on mat ${row}`, row % 2])]), /holds sentences/],
])("a file of another kind is named", (file, message) => expect(refusal(file).message).toMatch(message));

test("pickled names beside the only matrix are passed over", () => {
  const dataset = read(
    npz({ embeddings: npy("<f8", [2, 2], Float64Array.of(1, 2, 3, 4)), names: npy("|O", [2], new Uint8Array(9)) }),
  );
  expect([dataset.X.rows, dataset.notes.join()]).toEqual([2, expect.stringMatching(/Passed over the array "names"/)]);
});

test("bytes of another realm, pixels as fractions, and other libraries' tensors", async () => {
  const foreign = runInNewContext("Uint8Array.from(bytes)", { bytes: utf8("a,b\n1,2\n") });
  for (const bytes of [foreign, foreign.buffer]) expect(rowsOf(parseDataset(bytes))).toEqual([[1, 2]]);
  expect([
    ...imageToRow({ width: 2, height: 1, pixelFormat: "rgba-float16", data: Float32Array.of(1, 1, 1, 1, 0, 0, 0, 1) }),
  ]).toEqual([255, 0]);
  const rows = [
    [0, 1],
    [0, 2],
    [9, 1],
    [8, 1],
  ];
  const y = ["u", "u", "v", "v"];
  const expected = JSON.stringify(await new NearestMean().fit(rows, y));
  for (const X of [
    rows.map((row) => ({ dims: [1, 2], data: Float32Array.from(row) })),
    { shape: [4, 2], dataSync: () => Float32Array.from(rows.flat()) },
  ]) {
    expect(JSON.stringify(await new NearestMean().fit(X, y))).toBe(expected);
  }
});
