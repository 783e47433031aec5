import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { EvofeatError } from "../../src/data/errors.js";
import { parseDataset } from "../../src/io/index.js";
import { findLeaks } from "../../src/io/leaks.js";
import { joinBytes, npy, npyText, npz, pgm, utf8 } from "../support/files.js";
import { gif, jpg, png, tif } from "../support/images.js";
import { jcampOf, spc, twoColumns } from "../support/spectrum-files.js";
import { xlsx } from "../support/workbooks.js";

const numRuns = Number(process.env.FUZZ_RUNS ?? 400);
const seed = Number(process.env.FUZZ_SEED ?? 1);

const levels = [0, 85, 170, 255, 255, 0];
const array = npy("<f4", [2, 3], Float32Array.from(levels));
const csv = 'Title\nid,a,b,class\nr1,1.5,2,"u,v"\nr2,NA,4e1,w\nr3,5,6,w\n';
const sheets = {
  Data: [
    ["id", "a", "class"],
    [{ date: 45292 }, 1.5, "u"],
    ["r2", null, "v"],
  ],
};
const samples = {
  csv: utf8(csv),
  "European CSV": utf8("1,5;2;u\r\n3;4,25;v\r\n5;1;u\r\n"),
  GEO: utf8('!Sample_title\t"x"\t"y"\nID_REF\tr1\tr2\ng\t1\t2\ng\t3\t4\n'),
  gzip: gzipSync(csv),
  npy: array,
  npz: npz({ X: array, y: npyText(["u", "v"]) }),
  libsvm: utf8("# c\n1 qid:1 1:0.5 3:2\n-1 qid:2 2:1\n"),
  arff: utf8(
    "@relation r\n@attribute a real\n@attribute 'b' {u,'v'}\n@attribute c {p,q}\n@data\n1,u,p\n{0 2,2 q}\n?,v,q\n",
  ),
  ts: utf8("#c\n@problemName p\n@classLabel true u w\n@data\n1,2,?:4,5:u\n7,8:9,1,2:w\n"),
  "JCAMP-DX": utf8(jcampOf({ FIRSTX: 1, LASTX: 10, NPOINTS: 10 }, ["1AJT%j", "5BjVn1", "10e3"])),
  "JCAMP-DX pairs": utf8(jcampOf({ NPOINTS: 3 }, ["1,5; 2,6", "4, 7"], "XYPOINTS=(XY..XY)")),
  SPC: spc(400, 420, [
    [3, Int32Array.of(1, 2, 3)],
    [0, Int32Array.of(4, 5, 6)],
  ]),
  "two columns": utf8(
    `nm,Abs\n${twoColumns(
      [...Array(10).keys()].map((at) => 400 + 2 * at),
      [...Array(10).keys()],
    )}`,
  ),
  "SciPy's CSR": npz(
    Object.fromEntries(
      Object.entries({ shape: [2, 3], data: [1, 4, 9], indptr: [0, 2, 3], indices: [0, 2, 2] }).map(([name, list]) => [
        name,
        npy("<i4", [list.length], Int32Array.from(list)),
      ]),
    ),
  ),
  "three-dimensional npy": npy("<f4", [1, 2, 3], Float32Array.from(levels)),
  "binary PGM": pgm(3, 2, levels),
  "plain PGM": utf8("P2\n# c\n3 2\n9\n0 1 2 3 4 5\n"),
  png: png(3, 2, levels),
  jpeg: jpg(3, 2, levels),
  gif: gif(3, 2, levels),
  tiff: tif(3, 2, [levels.slice(0, 3), levels.slice(3)], { 278: 1 }),
  "LZW TIFF": tif(3, 2, [[0x80, 0x00, 0x0a, 0xaa, 0xa7, 0xfb, 0xfc, 0x01, 0x01]], { 259: 5 }),
  "PackBits TIFF": tif(3, 2, [[254, 7, 2, 1, 2, 3]], { 259: 32773 }),
  xlsx: xlsx(sheets),
  GCT: utf8("#1.3\n2\t2\t1\t1\nid\td\tr1\tr2\nk\tna\tu\tv\na\tx\t1\t2\nb\ty\t3\t4\n"),
  featureCounts: utf8(
    "# c\nGeneid\tChr\tStart\tEnd\tStrand\tLength\tr1\tr2\na\t1;1\t1;5\t3;9\t+;+\t8\t1\t2\n__x\t1\t1\t3\t+\t3\t3\t4\n",
  ),
  Orange: utf8("n\ta\tb\tk\ns\tc\td\td\nmeta\t\t\tclass\nr1\t1\tp\tu\nr2\t?\tq\tv\n"),
  "sparse Matrix Market": utf8("%%MatrixMarket matrix coordinate real symmetric\n%\n3 3 2\n1 1 5\n3 2 0.5\n"),
  "dense Matrix Market": utf8("%%MatrixMarket matrix array real general\n2 2\n1\n2\n3\n4\n"),
};

const marks = [..."\n\r\t\",;:{}'%#!?-. e0\0\xff", "99999999999", "1e999", "\xff\xff\xff\x7f", "__proto__", "@data"];
const insert = fc.oneof(fc.constantFrom("", ...marks), fc.uint8Array({ maxLength: 3 }));
const edit = fc.record({
  at: fc.noBias(fc.nat(9999)),
  insert,
  cut: fc.constantFrom("as many", "as many", 0, 1, 5, 1e4),
});
const edits = fc.array(edit, { minLength: 1, maxLength: 4 });
const options = fc.constantFrom(
  {},
  { allowMissing: true },
  { transpose: true, allowMissing: true },
  { label: "last" },
  { columns: ["a"] },
  { columns: ["a"], like: { transpose: true, header: true }, allowMissing: true },
  { skipUnlabelled: true },
  { sparse: true },
  { target: "a", allowMissing: true },
  { classes: ["w", "u"], allowMissing: true },
);

function mutate(bytes, changes) {
  return changes.reduce((old, { at, insert, cut }) => {
    const place = at % (old.length + 1);
    return joinBytes(old.subarray(0, place), insert, old.subarray(place + (cut === "as many" ? insert.length : cut)));
  }, bytes);
}

function expectSoundOrRefused(bytes, given) {
  let dataset: ReturnType<typeof parseDataset>;
  try {
    dataset = parseDataset(bytes, given);
  } catch (error) {
    if (!(error instanceof EvofeatError)) throw error;
    // A message that names an option carries one as data, and never advises setting one that is set.
    if (/the \w+ option \(--/.test(error.message)) expect(error.option, error.message).toBeDefined();
    const advised = /(?:set|with) the (\w+) option/i.exec(error.message)?.[1];
    expect(given[advised], error.message).toBeUndefined();
    return;
  }
  const { X, y, ids, featureNames, missing } = dataset;
  expect(X.values.length).toBe(given.sparse ? X.indptr[X.rows] : X.rows * X.columns);
  expect(X.rows * X.columns).toBeGreaterThan(0);
  expect(X.values.filter((value) => !Number.isFinite(value)).length).toBe(given.allowMissing ? missing : 0);
  for (const list of [y, ids]) if (list) expect(list.filter((value) => value !== undefined).length).toBe(X.rows);
  if (featureNames) expect(new Set(featureNames).size).toBe(X.columns);
  if (given.columns === undefined) findLeaks(dataset);
}

describe("a damaged file gives a sound table or an EvofeatError, and prints nothing", { timeout: 0 }, () => {
  test.each(Object.entries(samples))("%s", (name, bytes) => {
    const log = vi.spyOn(console, "log").mockClear();
    expect(parseDataset(bytes, { allowMissing: true, transpose: name === "GEO" || undefined }).X.rows).toBeGreaterThan(
      0,
    );
    const property = fc.property(edits, options, (changes, given) =>
      expectSoundOrRefused(mutate(bytes, changes), given),
    );
    fc.assert(property, { numRuns, seed });
    expect(log).not.toHaveBeenCalled();
  });

  test.each([
    ["by id", "id,class,site\nr2,u,1\nr1,v,1\nr3,u,2\n"],
    ["as CLS", "3 2 1\n# u v\n0 1 1\n"],
  ])("a file of labels %s", (_, labels) => {
    const property = fc.property(edits, (changes) =>
      expectSoundOrRefused(samples.csv, { allowMissing: true, labels: mutate(utf8(labels), changes) }),
    );
    fc.assert(property, { numRuns, seed });
  });

  // Damage to the archive itself seldom gets past its checksums.
  test("the XML inside a workbook", () => {
    const parts = unzipSync(samples.xlsx);
    const property = fc.property(fc.constantFrom(...Object.keys(parts)), edits, options, (name, changes, given) =>
      expectSoundOrRefused(zipSync({ ...parts, [name]: mutate(parts[name], changes) }, { level: 0 }), given),
    );
    fc.assert(property, { numRuns, seed });
  });
});

describe("a claim of great size is refused before it is believed", () => {
  const patched = (bytes, at, text) => joinBytes(bytes.subarray(0, at), text, bytes.subarray(at + text.length));
  const jpegSize = Buffer.from(samples.jpeg).indexOf("\xff\xc0", 0, "latin1") + 5;
  const zeros = new Uint8Array(24e6);

  test.each([
    ["an NPY shape", () => npy("<f8", [1e9, 1e9], new Uint8Array(8)), /limits are/],
    ["an NPY shape within the limits", () => npy("<f8", [2e4, 1e4], new Uint8Array(8)), /cut short/],
    ["an NPY shape with no rows", () => npy("<f8", [0, 1e12], new Uint8Array(0)), /limits are/],
    ["an NPY header's length", () => joinBytes("\x93NUMPY\x02\0\xff\xff\xff\xff{}"), /header is damaged/],
    ["a LIBSVM index", () => utf8("1 4000000000:1\n"), /limits are/],
    ["sparse rows", () => utf8("1 999999:1\n".repeat(300)), /limits are/],
    ["a line of two million cells", () => utf8("1,".repeat(2e6)), /limits are/],
    ["a PGM", () => utf8("P5 7000 7000 255\n0"), /does not hold them/],
    ["a PNG", () => patched(samples.png, 16, "\0\x01\0\0\0\x01\0\0"), /limit is/],
    ["a PNG within the limit", () => patched(samples.png, 16, "\0\0\x1b\0\0\0\x1b\0"), /does not fit/],
    ["a PNG bomb", () => patched(png(1000, 1000, zeros.subarray(0, 1e6)), 16, "\0\0\0\x01\0\0\0\x01"), /does not fit/],
    ["a JPEG", () => patched(samples.jpeg, jpegSize, "\x1b\0\x1b\0"), /maxResolution/],
    ["a GIF", () => patched(samples.gif, 6, "\0\x1b\0\x1b"), /does not hold them/],
    ["a TIFF", () => tif(7000, 7000, [[0]], { 259: 8 }), /does not hold them/],
    ["a TIFF bomb", () => tif(9, 9, [deflateSync(zeros)], { 259: 8 }), /does not fit/],
    [
      "a Matrix Market size",
      () => utf8("%%MatrixMarket matrix coordinate real general\n90000 90000 0\n"),
      /limits are/,
    ],
    [
      "a Matrix Market size within the limits",
      () => utf8("%%MatrixMarket matrix array real general\n20000 10000\n1\n"),
      /has 1/,
    ],
    ["an XLSX bomb", () => zipSync({ ...unzipSync(samples.xlsx), "xl/worksheets/s0.xml": zeros }), /200 times/],
    ["a gzip bomb", () => Buffer.concat(Array(400).fill(gzipSync(zeros))), /200 times/],
    ["an NPZ bomb", () => npz({ X: npy("|u1", [24e3, 1e3], zeros) }), /200 times/],
  ])("%s", (_, make, message) => {
    const bytes = make();
    const before = process.memoryUsage().arrayBuffers;
    expect(() => parseDataset(bytes)).toThrow(message);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1e8);
  });
});
