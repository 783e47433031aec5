import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { csvLine } from "../../src/io/csv/csv-line.js";
import { parseDataset } from "../../src/io/index.js";
import { rowsOf, utf8 } from "../support/files.js";

const read = (text, options?) => parseDataset(typeof text === "string" ? utf8(text) : text, options);

const header = ["length", "width", "mass", "class"];
const X = [
  [5.1, -3.5, 1400.25],
  [4.9, 3, 2200.5],
  [6.25, 0.5, 12000],
  [7, 3.25, 980.75],
];
const y = ["Müller", "b", "Müller", "b"];
const table = [header, ...X.map((row, at) => [...row, y[at]])];
const save = (separator = ",", cell = String, rows = table) =>
  `${rows.map((row) => row.map((value) => cell(value)).join(separator)).join("\n")}\n`;
const plain = save();
const numbers = (format) => (value) => (typeof value === "number" ? format(value) : value);
const commas = numbers((value) => String(value).replace(".", ","));
const withFirst = (head, cell) => table.map((row, at) => [at === 0 ? head : cell(at), ...row]);

describe("the same table reads alike", () => {
  test.each([
    ["with commas", plain],
    ["with tabs", save("\t")],
    ["with bars", save("|")],
    ["in aligned columns", save("   ")],
    ["with blanks after the commas", save(", ")],
    ["with semicolons and decimal commas", save(";", commas)],
    ["with tabs and decimal commas", save("\t", commas)],
    ["with quoted decimal commas", save(",", (value) => `"${commas(value)}"`)],
    ["with blanks before the quotes", save(", ", (value) => `"${value}"`)],
    [
      "with English thousands",
      save(
        ";",
        numbers((value) => value.toLocaleString("en")),
      ),
    ],
    [
      "with German thousands",
      save(
        ";",
        numbers((value) => value.toLocaleString("de")),
      ),
    ],
    [
      "with Swedish thousands and minus",
      save(
        ";",
        numbers((value) => value.toLocaleString("sv")),
      ),
    ],
    [
      "in scientific notation",
      save(
        ",",
        numbers((value) => value.toExponential().toUpperCase()),
      ),
    ],
    ["with a BOM and CRLF", `\uFEFF${plain.replaceAll("\n", "\r\n")}`],
    ["with CR", plain.replaceAll("\n", "\r")],
    ["with no last line break", plain.trimEnd()],
    ["with decomposed accents", plain.normalize("NFD")],
    ["with blank rows", `\n${plain.replaceAll("\n", "\n,,,\n\n")}`],
    ["with a separator after each row", plain.replaceAll("\n", ",\n")],
    [
      "with an empty first column",
      save(
        ",",
        String,
        withFirst("", () => ""),
      ),
    ],
    ["below a title", `Seeds of 2024\nWeighed twice, dry\n\n${plain}`],
    ["below a padded title", `Seeds;;;\nYear;2024;;\n${save(";", commas)}`],
    ["below Excel's separator line", `sep=;\n${save(";")}`],
    ["among comments", `# it's "raw\n${plain}! end\n`],
    ["with its header as a comment", `# ${plain}`],
    [
      "with pandas' index",
      save(
        ",",
        String,
        withFirst("", (at) => at - 1),
      ),
    ],
    ["with R's row names", save(" ", (value) => JSON.stringify(value), [header, ...withFirst("", String).slice(1)])],
    [
      "with numbered ids",
      save(
        ",",
        String,
        withFirst("Sample ID", (at) => at),
      ),
    ],
    [
      "with the labels first",
      save(
        ",",
        String,
        table.map((row) => [row[3], ...row.slice(0, 3)]),
      ),
    ],
    ["gzipped", gzipSync(plain)],
    ["gzipped in two members", Buffer.concat([gzipSync(plain.slice(0, 30)), gzipSync(plain.slice(30))])],
    ["in UTF-16", Buffer.from(`\uFEFF${save("\t")}`, "utf16le"), { encoding: "utf-16le" }],
    ["in Windows-1252", Buffer.from(plain, "latin1"), { encoding: "windows-1252" }],
    [
      "transposed",
      save(",", String, header.map((_, at) => table.map((row) => row[at])).reverse()),
      { transpose: true, columns: header.slice(0, 3) },
    ],
  ])("%s", (_, text, options?) => {
    const dataset = read(text, options);
    expect([rowsOf(dataset), dataset.y, dataset.featureNames]).toEqual([X, y, header.slice(0, 3)]);
  });

  test("with no header", () => {
    const dataset = read(save(",", String, table.slice(1)));
    expect([rowsOf(dataset), dataset.y, dataset.featureNames]).toEqual([X, y, undefined]);
  });

  test("in many gzip members, as bgzip writes them", () => {
    const members = Array.from({ length: 2000 }, (_, at) => gzipSync(`${at},u\n`));
    const dataset = read(Buffer.concat([gzipSync("a,class\n"), ...members, gzipSync("")]));
    expect([...dataset.X.values]).toEqual([...members.keys()]);
  });

  test("wherever a chunk ends inside a letter or a line ending", () => {
    for (let shift = 0; shift < 8; shift++) {
      const dataset = read(`${"x".repeat(shift + 1)},class\r\n${"1,üü\r\n".repeat(9000)}`);
      expect([dataset.X.rows, ...new Set(dataset.y)]).toEqual([9000, "üü"]);
    }
  });
});

test.each([",", "\t", "  "])("a very wide line, with %j between cells, loses none", (separator) => {
  const values = Array.from({ length: 12000 }, (_, at) => at + 0.5);
  const label = `k${separator.repeat(20000)}k`;
  const rows = [
    values.map((value) => `g${value}`).toSpliced(7000, 0, "class"),
    values.toSpliced(7000, 0, `"${label}"`),
  ];
  const dataset = read(save(separator, String, rows));
  expect([rowsOf(dataset), dataset.y]).toEqual([[values], [label]]);
});

test("columns take their roles by name or position", () => {
  const text = "who,kind,ward,note,a,b\np1,1,n,x,5,6\np2,2,s,y,7,8\n";
  for (const label of ["kind", "KIND", 2, "2"]) {
    const dataset = read(text, { label, id: "first", group: "ward", ignore: ["note", "last"] });
    expect(dataset).toMatchObject({ y: [1, 2], ids: ["p1", "p2"], groups: ["n", "s"], featureNames: ["a"] });
    expect(rowsOf(dataset)).toEqual([[5], [7]]);
  }
});

test("no column of numbers is taken for the labels unless it is named so", () => {
  expect(read("a,b\n1,0\n2,1\n").y).toBeUndefined();
  expect(read("x,y\n1,0\n2,1\n").y).toBeUndefined();
  expect(read("a,Target\n1,0\n2,1\n").y).toEqual([0, 1]);
});

test("a second column of ids is no feature", () => {
  expect(read(",id,a,class\n0,7,1,u\n1,8,2,v\n")).toMatchObject({ ids: ["7", "8"], featureNames: ["a"] });
});

test("labels become numbers only where no spelling is lost", () => {
  const labels = (...cells) => read(`a,class\n${cells.map((cell) => `1,${cell}\n`).join("")}`).y;
  expect(labels("10", "2.0", "+1", "1.000000000000000000e+00")).toEqual([10, 2, 1, 1]);
  expect(labels("007", "7")).toEqual(["007", "7"]);
  expect(labels("1.1", "1.10")).toEqual(["1.1", "1.10"]);
  expect(labels("9007199254740993", "9007199254740992")).toEqual(["9007199254740993", "9007199254740992"]);
});

test("labels that differ only in spelling are pointed out", () => {
  expect(read("a,class\n1,Tumour\n2,tumour\n").notes.join()).toMatch(/"Tumour" and "tumour" are two classes/);
});

test("a label may start like a comment", () => {
  expect(read("class,a\n#1,5\n!b,6\n").y).toEqual(["#1", "!b"]);
});

test("any finite number and any quoted label come back as written", () => {
  const label = fc.string({ unit: fc.constantFrom(...'ab,;"\n <>ü|') }).map((text) => `k${text}k`);
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const property = fc.property(fc.array(fc.tuple(number, number, label), { minLength: 1 }), (rows) => {
    const dataset = read([["a", "b", "class"], ...rows].map(csvLine).join(""));
    expect(rowsOf(dataset).map((row, at) => [...row, dataset.y[at]])).toEqual(rows);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("wanted columns are found by name, and others are left unread", () => {
  expect(rowsOf(read("note,b,remark,a,class\nx,2,y,1,?\n", { columns: ["a", "b"] }))).toEqual([[1, 2]]);
  expect(() => read("a,z\n1,2\n", { columns: ["a", "b", "c"] })).toThrow(/lacks 2 of the 3 columns needed: "b", "c"/);
});

test.each(["", " ", "NA", "NaN", "null", "?", "#N/A"])("the missing cell %j is never 0", (cell) => {
  const text = `a,b,class\n1,2,u\n\n3,${cell},v\n`;
  expect(() => read(text)).toThrow(/Line 4, column 2 \("b"\) is missing.*--impute/);
  const dataset = read(text, { allowMissing: true });
  expect([[...dataset.X.values], dataset.missing]).toEqual([[1, 2, 3, Number.NaN], 1]);
});

test.each([
  [
    "text among numbers",
    'a,class\n1,"two\nlines"\n0x10,v\n',
    /Line 4, column 1 \("a"\) has "0x10", which is not a number/,
  ],
  ["an infinite cell", "a,b\n1,2\n1e999,2\n", /Line 3, column 1 .* not finite/],
  ["percentages", "a,b\n1,2%\n3,4%\n", /Line 2, column 2 .*"2%"/],
  ["a comma that could be either mark", "a;b\n1,234;2\n5;6\n", /"1,234".*--decimal/],
  ["both decimal marks", "a;b\n1,5;2.5\n", /"1,5".*--decimal/],
  ["decimal commas between commas", "a,b\n1,5,2,5\n3,5,4,5\n", /header has 2 cells.*has 4/],
  ["a short row", "a,b,c\n1,2,3\n4,5\n6,7,8\n", /Line 3 has 2 cells/],
  ["a long row", "a,b\n1,2\n4,5,6\n6,7\n", /Line 3 has 3 cells/],
  ["a short first row", "1\n1,2,3\n4,9,6\n", /Line 1 has 1 cell/],
  ["an open quote", 'a,class\n1,"u\n2,v\n', /Line 2 opens a quote/],
  ["a row with no label", "a,class\n1,u\n2,\n", /Line 3, column 2 .* has no label/],
  ["a row of totals", "name,a\nu,1\nv,2\nTotal,3\n", /Line 4 looks like a total/],
  ["two columns of words", "a,sex,kind\n1,f,u\n2,f,u\n", /"sex", "kind" could each hold the labels.*--label/],
  ["a slip in a first row", "1,x,3,4\n5,6,7,1\n2,3,1,1\n", /Line 1 could be a header or data.*--no-header/],
  ["wavelengths for names", "400,402,404,fruit\n1,5,2,u\n4,2,3,u\n", /could be a header or data/],
  ["a header alone", "a,b\n", /no rows/],
  ["nothing", "", /empty/],
  ["another encoding", Buffer.from(plain, "latin1"), /not UTF-8.*--encoding/],
  ["a gzip file cut short", gzipSync(plain).subarray(0, 50), /gzip data is damaged/],
  ["a gzip file with a changed byte", gzipSync(plain, { level: 0 }).fill("9", 39, 40), /gzip data is damaged/],
])("%s gets a message", (_, text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("a column that is left out has no say in the decimal mark", () => {
  expect(rowsOf(read("version;a\n1.2;1,234\n1.3;0,5\n", { ignore: ["version"] }))).toEqual([[1.234], [0.5]]);
});

test("a comma in every one of many numbers between semicolons is the decimal mark, with a note", () => {
  const text = `a;b\n${"11,464;9,936\n".repeat(50)}`;
  expect(read(text)).toMatchObject({
    remarks: [{ option: "decimal" }],
    X: { values: expect.objectContaining({ 0: 11.464 }) },
  });
  expect(() => read(`${text}512;9,936\n`)).toThrow(/--decimal/);
  expect(read(text.replaceAll(",", "."), { decimal: "," }).notes.join()).toMatch(/No number has the decimal mark ","/);
});

test("options settle what is ambiguous", () => {
  expect(rowsOf(read("a;b\n1,234;2\n", { decimal: "," }))).toEqual([[1.234, 2]]);
  expect(rowsOf(read("a;b\n1,234;2\n", { decimal: "." }))).toEqual([[1234, 2]]);
  expect(read("400,402,404,fruit\n1,5,2,u\n4,2,3,u\n", { header: true }).featureNames).toEqual(["400", "402", "404"]);
  expect(rowsOf(read("1:2\n4:3\n", { separator: ":" }))).toEqual([
    [1, 2],
    [4, 3],
  ]);
});
