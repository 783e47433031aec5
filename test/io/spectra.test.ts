import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseDataset, parseFolder } from "../../src/io/index.js";
import { splineAt } from "../../src/io/spectra/spline.js";
import { joinBytes, rowsOf, utf8 } from "../support/files.js";
import { sharedData, testWithData } from "../support/shared-data.js";
import { jcamp, jcampOf, spc, twoColumns } from "../support/spectrum-files.js";
import { lines, read, refusal, times } from "../support/tables.js";

const points = times(40, (at) => 1100 + 2 * at);
const curve = (grid, height = 1) => grid.map((point) => height * Math.exp(-(((point - 1140) / 15) ** 2)));
const folder = (files, options?) =>
  parseFolder(
    Object.entries(files).map(([path, bytes]) => ({ path, bytes: typeof bytes === "string" ? utf8(bytes) : bytes })),
    options,
  );
const largestGap = (a, b) => Math.max(...a.map((value, at) => Math.abs(value - b[at])));

describe("JCAMP-DX", () => {
  const header = { FIRSTX: 1, LASTX: 10, NPOINTS: 10, YFACTOR: 0.5 };
  const values = [1, 2, 3, 3, 2, 1, 0, -1, -2, -53].map((value) => value / 2);

  test.each([
    ["plain", ["1 1 2 3 3 2", "6 1, 0, -1 -2 -5.3E+01"]],
    ["PAC", ["1+1+2+3+3+2", "6+1+0-1-2-53"]],
    ["SQZ", ["1ABCCB $$ a remark", "6A@abe3"]],
    ["DIF", ["1AJJ%j", "5Bjjjjn1", "10e3"]],
    ["DIFDUP", ["1AJT%j", "5BjVn1", "10e3"]],
    ["a repeated value", ["1ABCTB", "6A@abe3"]],
  ])("%s", (_, data) => {
    const dataset = read(jcampOf(header, data));
    expect(rowsOf(dataset)).toEqual([values]);
    expect(dataset.featureNames).toEqual(times(10, (at) => `${at + 1}`));
  });

  test("pairs, blocks and pages", () => {
    const pairs = jcampOf({ NPOINTS: 3, XFACTOR: 10 }, ["1,5; 2,6", "4, 7"], "XYPOINTS=(XY..XY)");
    expect(read(`##TITLE= both\n##BLOCKS= 2\n${pairs}${pairs}##END=`)).toMatchObject({
      featureNames: ["10", "20", "40"],
      ids: ["spectrum#1", "spectrum#2"],
    });
    const tuples = { SYMBOL: "X, R, I", VAR_DIM: "3, 3, 3", FIRST: "9, 0, 0", LAST: "7, 0, 0", FACTOR: "1, 2, 4" };
    expect(
      rowsOf(
        read(
          jcampOf(tuples, ["9 1 2 3", "##DATA TABLE=(X++(I..I)), XYDATA", "9 4 5 6"], "DATA TABLE=(X++(R..R)), XYDATA"),
        ),
      ),
    ).toEqual([[2, 4, 6]]);
  });

  test.each([
    [["1AJJ%j", "5Cjjjjn1", "10e3"], /Line 9 fails its check: it starts with 3, but the line before ends at 2/],
    [["1ABCCB"], /NPOINTS= says 10, but the table has 5/],
    [["1AJs99999999999"], /the table has more/],
    [["1 1 2", "7 0 -1", "5 2 1", "3 3 3", "9 -2 -53"], /Line 9 fails its check: its x, 7/],
    [["1 1 2 3 * 3"], /Line 8 has "\* 3"/],
  ])("%j is refused", (data, message) => expect(refusal(jcampOf(header, data)).message).toMatch(message));

  test("peaks and a huge count are refused", () => {
    expect(refusal(jcampOf({}, ["1,2"], "PEAK TABLE=(XY..XY)")).message).toMatch(/list of peaks/);
    expect(refusal(jcampOf({ ...header, NPOINTS: 1e9 }, ["1As99999999"])).code).toBe("LIMIT_EXCEEDED");
  });
});

testWithData("public JCAMP-DX files agree with their twins and headers, and SPC files have their sizes", () => {
  const bytes = (name) => readFileSync(join(sharedData, "formats", name));
  const [first, ...twins] = [2, 3, 4, 5].map((at) => parseDataset(bytes(`jcamp/o0${at}.jdx`)).X);
  for (const twin of twins) expect(twin).toEqual(first);
  const [plain, packed] = ["jtpolys", "jtpolysd"].map((name) => rowsOf(parseDataset(bytes(`jcamp/${name}.jdx`)))[0]);
  // The two state their factors to other digits.
  expect(
    largestGap(
      plain.map((value) => value / plain[0]),
      packed.map((value) => value / packed[0]),
    ),
  ).toBeLessThan(1e-12);
  for (const name of ["PE1800.DX", "dupinc1.jdx", "fixinc4.jdx", "jtpolys.jdx", "o05.jdx"]) {
    const stated = (label) => Number(new RegExp(`##${label} *= *(\\S+)`).exec(bytes(`jcamp/${name}`).toString())[1]);
    const { X, featureNames } = parseDataset(bytes(`jcamp/${name}`));
    expect(X.columns).toBe(stated("NPOINTS"));
    expect(X.values[0] / stated("FIRSTY")).toBeCloseTo(1, 3);
    expect(featureNames.at(-1) / stated("LASTX")).toBeCloseTo(1, 6);
  }
  const shapes = ["Ft-ir.spc", "RAMAN.SPC", "nir.spc"].map((name) => parseDataset(bytes(`spc/${name}`)).X);
  expect(shapes.map(({ rows, columns }) => [rows, columns])).toEqual([
    [1, 1776],
    [1, 3632],
    [20, 700],
  ]);
});

test("SPC holds floats, or fractions of each spectrum's own power of two", () => {
  expect(read(spc(400, 420, [[-128, Float32Array.of(0.5, 2, -1)]]))).toMatchObject({
    featureNames: ["400", "410", "420"],
    reading: { units: { axis: "nm" } },
  });
  const whole = Int32Array.of(2 ** 30, -(2 ** 29));
  expect(
    rowsOf(
      read(
        spc(1, 2, [
          [3, whole],
          [0, whole],
        ]),
      ),
    ),
  ).toEqual([
    [2, -1],
    [0.25, -0.125],
  ]);
  expect(rowsOf(read(spc(1, 2, [[2, Int16Array.of(2 ** 14, -(2 ** 13))]], 1)))).toEqual([[1, -0.5]]);
  expect(refusal(spc(1, 2, [[0, new Int32Array(9)]]).subarray(0, 560)).message).toMatch(/ends before its spectra/);
});

test.each([
  ["bare", (text) => text],
  ["with a header", (text) => `Wavelength (nm),Abs\n${text}`],
  [
    "with remarks on both sides",
    (text) => joinBytes(`TITLE,\xb5-cell\n12,5\nNPOINTS,40\nDATE,x\nXYDATA\n${text}\n[Comments]\nGain,2\n`),
  ],
  ["with decimal commas", (text) => text.replaceAll(",", ";").replaceAll(".", ",")],
  ["in blanks and CRLF", (text) => text.replaceAll(",", "   ").replaceAll("\n", "\r\n")],
])("two columns of text, %s, are one row", (_, save) => {
  const file = save(twoColumns(points, curve(points)));
  for (const dataset of [read(file), folder({ "a.txt": file })]) {
    expect(rowsOf(dataset)).toEqual([curve(points)]);
    expect(dataset.featureNames).toEqual(points.map(String));
  }
});

test.each([
  ["an empty first value", (all) => all.with(0, "1100,"), /Line 2/],
  ["a word before the first value", (all) => all.with(0, "1100,about 0.3"), /Line 2/],
  ["full-width digits", (all) => all.with(0, "１１００,0.3"), /Line 2/],
  ["a last value that is text", (all) => all.with(-1, "1178,over"), /Line 41/],
])("two columns of text with %s are refused, and not cut short", (_, spoil, place) => {
  const text = ["nm,Abs", ...spoil(twoColumns(points, curve(points)).trim().split("\n"))].join("\n");
  expect(() => folder({ "a.txt": text })).toThrow(place);
});

describe("a folder", () => {
  const files = {
    "run/s10.jdx": jcamp(points, curve(points, 3)),
    "run/s2.jdx": jcamp(points, curve(points, 2)),
    "run/s1.jdx": jcamp(points, curve(points)),
    "run/notes.txt": "by hand",
  };

  test("takes its classes from subfolders", () => {
    const { y, ids } = folder({
      "oat/1.jdx": files["run/s1.jdx"],
      "rye/1.spc": spc(1100, 1178, [[-128, Float32Array.from(curve(points))]]),
    });
    expect([y, ids]).toEqual([
      ["oat", "rye"],
      ["oat/1.jdx", "rye/1.spc"],
    ]);
  });

  test.each(["%", "%.jdx", "C:\\lab\\%.JDX"])("joins targets by a file's name, written as %s", (form) => {
    const labels = utf8(lines([["file", "oil"], ...[2, 10, 1].map((at) => [form.replace("%", `s${at}`), at / 4])]));
    expect(folder(files, { labels, target: "oil" })).toMatchObject({
      y: [0.25, 0.5, 2.5],
      ids: ["s1.jdx", "s2.jdx", "s10.jdx"],
    });
  });

  test("brings a spectrum on another grid, or in the other direction, to the usual one", () => {
    const other = points.map((point) => point + 1).toReversed();
    const dataset = folder({ ...files, "run/s3.jdx": jcamp(other, curve(other)) });
    expect(largestGap(rowsOf(dataset)[2], curve(points))).toBeLessThan(2e-4);
    expect(dataset.notes.join()).toMatch(
      /1 of the 4 spectra, such as "s3.jdx", have 40 points from 1179 to 1101 nm, and were interpolated/,
    );
  });

  test.each([
    [
      "x.jdx",
      jcamp(points.slice(2), curve(points.slice(2))),
      /38 points from 1104 to 1178 nm.*40 points from 1100 to 1178 nm/,
    ],
    [
      "x.jdx",
      jcamp(points, curve(points), { XUNITS: "1/CM" }),
      /1178 cm-1, but most spectra have 40 points from 1100 to 1178 nm/,
    ],
    ["x.jdx", jcamp(points, curve(points), { YUNITS: "TRANSMITTANCE" }), /in transmittance, but .* in absorbance/],
    ["x.jdx", "", /x.jdx: It is named as the spectra are, but holds none/],
    ["x.spa", "Spectral Data File\r\n\0\0", /OMNIC spectrum.*Export it as JCAMP-DX/],
  ])("refuses an odd %s by name", (name, contents, message) => {
    expect(() => folder({ ...files, [`run/${name}`]: contents })).toThrow(message);
  });
});

describe("a table for a model", () => {
  const forModel = (names, grid = points, more = {}) =>
    read(
      lines([
        ["id", ...names],
        ["a", ...curve(names.map(parseFloat))],
      ]),
      { columns: grid.map(String), like: { header: true }, ...more },
    );

  test.each([[points.map((point) => point - 1)], [points.slice(1)], [times(100, (at) => 1190 - at)]])(
    "on another grid is interpolated",
    (names) => {
      const dataset = forModel(names);
      expect(largestGap(rowsOf(dataset)[0], curve(points))).toBeLessThan(2e-4);
      expect(dataset.featureNames).toEqual(points.map(String));
    },
  );

  test("is refused where it falls short, or lacks a column of the same grid", () => {
    expect(() => forModel(points.map((point) => point + 3))).toThrow(/from 1103 to 1181.*from 1100 to 1178/);
    expect(() => forModel(points.toSpliced(9, 1))).toThrow(/lacks 1 of the 40 columns/);
  });

  test.each([[times(40, (at) => at + 1)], [times(40, (at) => 1000 + at * 9 + ((at * at) % 9))]])(
    "whose numbers only name things is never interpolated",
    (names) => {
      expect(() => forModel(names.slice(0, -1), names)).toThrow(/lacks 1 of the 40 columns/);
    },
  );
});

test("the spline is SciPy's", () => {
  const found = splineAt(
    Float64Array.of(0, 1, 2.5, 3, 5, 6),
    Float64Array.of(1, 3, 2, -1, 0, 4),
    Float64Array.of(-0.5, 0.4, 2.7, 5.5, 6.8),
  );
  expect(
    largestGap(
      Array.from(found),
      [0.9970715835141001, 1.6534559652928418, 0.8217449023861161, 2.0742046276211137, 5.676723644251624],
    ),
  ).toBeLessThan(1e-12);
});
