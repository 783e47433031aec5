import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { csvLine, excelStyle } from "../../src/io/csv/csv-line.js";
import { joinBytes, npy, npyText, npz, rowsOf, utf8 } from "../support/files.js";
import { read, refusal } from "../support/tables.js";
import { xlsx } from "../support/workbooks.js";

describe("XLSX", () => {
  const rows = [
    ["id", "a & b", "flag", "class"],
    ["r1", 1.234, true, 'u "v"'],
    ["r2", -2.125, false, "two\nlines"],
  ];
  const expected = { format: "xlsx", ids: ["r1", "r2"], featureNames: ["a & b", "flag"], y: ['u "v"', "two lines"] };

  test.each([
    ["alone", { Data: rows }],
    ["below a title and beside a margin", { Data: [[null, "Seeds"], [], ...rows.map((row) => [null, ...row])] }],
    [
      "among notes, empty sheets and hidden ones",
      {
        Notes: [["Weighed in", 2024]],
        Empty: [],
        ".Old": [
          [1, 2],
          [3, 4],
        ],
        Data: rows,
      },
    ],
  ])("reads a sheet %s", (_, sheets) => {
    for (const decimal of [undefined, ","]) {
      const dataset = read(xlsx(sheets), { decimal });
      expect([dataset, rowsOf(dataset).flat()]).toMatchObject([expected, [1.234, 1, -2.125, 0]]);
    }
  });

  test("asks which of two tables to read", () => {
    const book = xlsx({
      Train: rows,
      2024: [
        ["a", "b"],
        [7, 8],
      ],
    });
    expect(refusal(book)).toMatchObject({ option: "sheet", message: expect.stringContaining('"2024", "Train"') });
    expect(["train", 2, "2024"].map((sheet) => read(book, { sheet }).X.rows)).toEqual([2, 2, 1]);
    expect(refusal(book, { sheet: "Test" }).message).toMatch(/no sheet "Test"/);
  });

  test("may hold the labels on a second sheet", () => {
    const labels = xlsx({
      Counts: [
        ["gene", "s1", "s2"],
        ["g", 5, 7],
      ],
      Samples: [
        ["id", "age", "class"],
        ["s2", 40, "v"],
        ["s1", 31, "u"],
      ],
    });
    expect(read(labels, { labels, sheet: "Counts", transpose: true }).y).toEqual(["u", "v"]);
    expect(read("id,a\ns1,5\ns2,7\n", { labels, sheet: "Samples" }).y).toEqual(["u", "v"]);
  });

  test("takes no date for a measurement, and reads formulas, errors and inline text", () => {
    const cells = [
      { date: 45292 },
      { xml: "><f>1+1</f><v>2</v>" },
      { xml: 't="e"><v>#N/A</v>' },
      { xml: 't="inlineStr"><is><t>u</t></is>' },
    ];
    const dataset = read(xlsx({ Data: [["id", "a", "b", "class"], cells] }), { allowMissing: true });
    expect([dataset.ids, rowsOf(dataset), dataset.y]).toEqual([["2024-01-01"], [[2, Number.NaN]], ["u"]]);
  });

  test("names the sheet's own row in a refusal", () => {
    expect(() => read(xlsx({ Data: [[], ["a", "b"], [1, 2], [], [3, null]] }))).toThrow(/Line 5, column 2/);
    expect(() => read(xlsx({ Data: [["a"], [{ xml: "><f>1+1</f>" }]] }))).toThrow(
      /Row 2 has a formula with no saved result/,
    );
  });
});

describe("Matrix Market", () => {
  const matrix = (kind, body, options?) => read(`%%MatrixMarket matrix ${kind}\n% note\n${body}`, options);

  test.each([
    ["coordinate integer general", "2 3 3\n1 2 5\n2 3 1\n2 3 2\n", [0, 5, 0, 0, 0, 3]],
    ["coordinate pattern symmetric", "2 2 2\n1 1\n2 1\n", [1, 1, 1, 0]],
    ["array real general", "2 2\n1\n2\n3.5e0\n4\n", [1, 3.5, 2, 4]],
    ["array real symmetric", "2 2\n1\n2\n3\n", [1, 2, 2, 3]],
    ["array real skew-symmetric", "3 3\n1\n2\n3\n", [0, -1, -2, 1, 0, -3, 2, 3, 0]],
  ])("reads %s", (kind, body, values) => {
    expect([...matrix(kind, body).X.values]).toEqual(values);
  });

  test("says when the labels fit its columns, as with single cells", () => {
    const cells = (options) => matrix("coordinate real general", "6 3 1\n2 3 7\n", { labels: "u\nv\nv\n", ...options });
    expect(() => cells({})).toThrow(/set the transpose option/);
    expect(rowsOf(cells({ transpose: true }))[2]).toEqual([0, 7, 0, 0, 0, 0]);
  });

  test.each([
    ["coordinate real general", "2 2 2\n1 1 1\n", /says 2 entries, but the file has 1/],
    ["coordinate real general", "2 2 1\n0 1 1\n", /Line 4 .* a row from 1 to 2/],
    ["coordinate complex general", "1 1 1\n1 1 1 1\n", /real numbers/],
  ])("refuses %s %j", (kind, body, message) => {
    expect(() => matrix(kind, body)).toThrow(message);
  });
});

describe("Orange", () => {
  const body = "n1\t1.5\tf\t9\t0\nn2\t2.5\tm\t8\t1\n";

  test.each([
    ["three lines", "name\ta\tsex\tplate\tkind\nstring\tcontinuous\tf m\tc\td\nmeta\t\t\tignore\tclass\n"],
    [
      "quoted cells",
      '"name"\t"a"\t"sex"\t"plate"\t"kind"\n"s"\t"c"\t"d"\t"c"\t"d"\n"meta"\t""\t""\t"ignore"\t"class"\n',
    ],
    ["lines with blank ones among them", "name\ta\tsex\tplate\tkind\n\ns\tc\td\tc\td\n  \nmeta\t\t\tignore\tclass\n"],
    ["prefixes", "mS#name\tC#a\tD#sex\ti#plate\tcD#kind\n"],
  ])("takes roles and types from %s", (_, head) => {
    const dataset = read(head + body);
    expect(dataset).toMatchObject({ format: "orange", featureNames: ["a", "sex=f", "sex=m"], y: [0, 1] });
    expect(rowsOf(dataset).flat()).toEqual([1.5, 1, 0, 2.5, 0, 1]);
    expect(rowsOf(read(`${head}n3\t7\tm\t1\t?\n`, { columns: dataset.featureNames }))).toEqual([[7, 0, 1]]);
  });

  test("needs no flags", () => {
    expect(rowsOf(read("a\tb\nc\tc\n\t\n1\t2\n"))).toEqual([[1, 2]]);
  });
});

describe("ARFF as Weka reads it", () => {
  const arff = (attributes, data) =>
    read(`@relation r\n${attributes.map((line) => `@attribute ${line}\n`).join("")}@data\n${data}`);

  test("has only ? for a missing label", () => {
    expect(arff(["a real", "class {NA,null}"], "1,NA\n2,null\n").y).toEqual(["NA", "null"]);
  });

  test("parts values by blanks too", () => {
    expect(arff(["a real", "b real", "class {x 'y z'}"], "1 2,x\n3,4,'y z'\n").y).toEqual(["x", "y z"]);
  });

  test.each([
    ["y", 2],
    ["target", 2.5],
  ])("takes the last nominal attribute before a measurement named %s", (name, value) => {
    expect(arff([`${name} real`, "kind {u,v}"], `${value},u\n`)).toMatchObject({ y: ["u"], featureNames: [name] });
  });
});

test("a LIBSVM file may start with a query of zeros", () => {
  expect(rowsOf(read("1 qid:1 \n2 qid:1 1:3 2:4\n")).flat()).toEqual([0, 0, 3, 4]);
});

describe("NPZ", () => {
  const [X, y] = [npy("<f8", [2, 2], Float64Array.of(1, 2, 3, 4)), npyText(["u", "v"])];
  const pickled = npy("|O", [2], utf8("??"));

  test.each([
    ["scikit-learn's arrays", { images: npy("<f8", [2, 1, 2], new Float64Array(4)), data: X, target: y }],
    ["pickled ids and names", { X, y, ids: pickled, feature_names: pickled }],
    ["a MATLAB file's capitals", { X, Y: y }],
    ["one matrix under any name", { spectra: X, labels: y }],
  ])("finds the table among %s", (_, arrays) => {
    expect(read(npz(arrays))).toMatchObject({ X: { values: Float64Array.of(1, 2, 3, 4) }, y: ["u", "v"] });
  });
});

test.each([
  ["RData", gzipSync("RDX3\nX\n\0\0\0\x03"), /RData.*write\.csv/],
  ["RDS", gzipSync("X\n\0\0\0\x03\0\x04"), /RDS.*readRDS/],
  ["bz2", joinBytes("BZh91AY&SY\xff"), /bz2.*bunzip2/],
  ["xz", joinBytes("\xfd7zXZ\0\0"), /xz.*unxz/],
  ["tar", gzipSync(`${"a.csv".padEnd(257, "\0")}ustar\0`), /tar archive.*tar -xf/],
  ["WebP", joinBytes("RIFF\x10\0\0\0WEBPVP8 "), /WebP.*PNG/],
])("%s is named, with one line on converting it", (_, bytes, message) => {
  expect(refusal(bytes)).toMatchObject({ code: "UNSUPPORTED", message: expect.stringMatching(message) });
  expect(refusal("a,b\n1,2\n", { labels: bytes }).message).toMatch(message);
});

test("a line for Excel has the input's separator and decimal mark, and its text stays text", () => {
  const line = (input) => csvLine(["=1+1", "a.b;c", -1.5, 2e-7], excelStyle(read(input)));
  expect(line("a;b\n1,5;2\n")).toBe(`"'=1+1";"a.b;c";-1,5;2e-7\n`);
  expect(line("a;b\n11.464;2\n")).toBe(`"'=1+1";"a.b;c";-1.5;2e-7\n`);
  expect(line("a\tb\n1.5\t2\n")).toBe(`"'=1+1"\t"a.b;c"\t-1.5\t2e-7\n`);
  expect(line('a,b\n"1,5",2\n')).toBe(`"'=1+1","a.b;c","-1,5",2e-7\n`);
});
