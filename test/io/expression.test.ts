import { describe, expect, test } from "vitest";
import { rowsOf, utf8 } from "../support/files.js";
import { lines, read, refusal } from "../support/tables.js";

describe("an expression table", () => {
  const geo = [
    '!Series_title\t"A 5" study"',
    '!Sample_title\t"one"\t"two"\t"three"',
    '!Sample_source_name_ch1\t"liver"\t"lung"\t"liver"',
    '!Sample_characteristics_ch1\t"sex: f"\t"sex: m"\t"sex: m"',
    '!Sample_characteristics_ch1\t"grade: 2"\t"grade: 1"\t"grade: 1"',
    "!series_matrix_table_begin",
    '"ID_REF"\t"GSM1"\t"GSM2"\t"GSM3"',
    '"TP53"\t1.5\t2.5\t3.5',
    '"TP53"\t4\t5\t6',
    "!series_matrix_table_end",
  ].join("\n");
  const join = (labels, options?) => read(geo, { transpose: true, labels: utf8(labels), ...options });

  test("turns, and keeps repeated genes apart", () => {
    const dataset = read(geo, { transpose: true });
    expect(dataset).toMatchObject({ ids: ["GSM1", "GSM2", "GSM3"], featureNames: ["TP53", "TP53#2"] });
    expect(rowsOf(dataset).flat()).toEqual([1.5, 4, 2.5, 5, 3.5, 6]);
  });

  test("takes labels by id, in any order, with or without a header", () => {
    expect(join("GSM3,c\nGSM9,z\nGSM1,a\nGSM2,b\n").y).toEqual(["a", "b", "c"]);
    const sheet = "Samples\nstage;patient;sample\nc;7;GSM3\na;7;GSM1\nb;8;GSM2\n";
    expect(join(sheet, { group: "patient" })).toMatchObject({ y: ["a", "b", "c"], groups: [7, 8, 7] });
  });

  test("takes labels and groups from its notes on the samples", () => {
    const noted = (options) => read(geo, { transpose: true, ...options });
    expect(noted({ label: "grade", group: "sex" })).toMatchObject({ y: [2, 1, 1], groups: ["f", "m", "m"] });
    expect(noted({ label: "!Sample_source_name_ch1" }).y).toEqual(["liver", "lung", "liver"]);
    expect(noted({}).notes.join()).toMatch(/"source_name_ch1", "sex", "grade" could serve/);
  });

  test("takes a bare list of labels in order", () => {
    expect(join("a\nb\na\n").y).toEqual(["a", "b", "a"]);
    expect(join("stage one\nstage two\nstage one\n").y).toEqual(["stage one", "stage two", "stage one"]);
  });

  test("names the samples that have no label, or two", () => {
    expect(() => join("GSM1,a\nGSM2,b\n")).toThrow(/lacks 1 of the data's 3 ids: "GSM3"/);
    expect(() => join("GSM1,a\nGSM2,b\nGSM3,a\nGSM1,b\n")).toThrow(/"GSM1" on two lines/);
    expect(() => join("a\nb\n")).toThrow(/2 lines, but the data has 3 rows/);
  });

  test("passes over annotations, and can name genes by one", () => {
    const text = "probe,symbol,s1,s2,remark\n1001,TP53,1,2,ok\n1002,EGFR,3,4,ok\n";
    expect(read(text, { transpose: true })).toMatchObject({ ids: ["s1", "s2"], featureNames: ["1001", "1002"] });
    const bySymbol = read(text, { transpose: true, id: "symbol" });
    expect([bySymbol.featureNames, rowsOf(bySymbol).flat()]).toEqual([
      ["TP53", "EGFR"],
      [1, 3, 2, 4],
    ]);
  });

  test("loses no line where there is no header", () => {
    expect(rowsOf(read("5,1,3\n2,8,4\n", { transpose: true })).flat()).toEqual([5, 2, 1, 8, 3, 4]);
  });
});

describe("what stands beside the samples and below the genes", () => {
  const samples = ["S1", "S2", "S3", "S4"];
  const counts = [
    [78, 55, 77, 76],
    [64, 50, 60, 61],
    [56, 59, 53, 58],
  ];
  const table = (heads, cells, after = []) =>
    lines([[...heads, ...samples], ...counts.map((row, at) => [...cells(at), ...row]), ...after], "\t");
  const plain = read(
    table(["gene"], (at) => [`G${at}`]),
    { transpose: true },
  );
  const exons = (text) => Array(30).fill(text).join(";");
  const featureCounts = ["Geneid", "Chr", "Start", "End", "Strand", "Length"];

  test.each([
    ["featureCounts' columns", table(featureCounts, (at) => [`G${at}`, 1, 10 * at, 90, "+", 80]), undefined],
    [
      "featureCounts' lists of exons",
      table(featureCounts, (at) => [`G${at}`, ...["chr1", 10, 90, "+"].map(exons), 80]),
      true,
    ],
    ["a length", table(["gene_id", "gene_length"], (at) => [`G${at}`, 700]), true],
    ["a mass and a time", table(["compound", "m/z", "RT [min]"], (at) => [`G${at}`, 180.1, 2.5]), true],
    ["numbers among words", table(["gene", "locus", "biotype"], (at) => [`G${at}`, 9 * at, "coding"]), true],
    ["pandas' row numbers", table(["", "gene"], (at) => [at, `G${at}`]), true],
    ["a description that repeats", table(["description", "probe"], (at) => ["kinase", `G${at}`]), true],
    ["HTSeq's tallies", table(["gene"], (at) => [`G${at}`], [["__no_feature", 9, 9, 1, 1]]), true],
    [
      "old HTSeq's tallies",
      table(["gene"], (at) => [`G${at}`], [
        ["no_feature", 9, 9, 1, 1],
        ["ambiguous", 1, 1, 1, 1],
      ]),
      true,
    ],
    ["STAR's tallies", table(["gene"], (at) => [`G${at}`], [["N_unmapped", 9, 9, 1, 1]]), true],
    ["GCT's descriptions", `#1.2\n3\t4\n${table(["NAME", "Description"], (at) => [`G${at}`, 7157])}`, undefined],
  ])("is no sample and no gene: %s", (_, text, transpose) => {
    expect(read(text, { transpose })).toMatchObject({ X: plain.X, ids: samples, featureNames: ["G0", "G1", "G2"] });
  });

  test("is pointed out where it may be either, and options settle it", () => {
    const text = table(["gene", "score"], (at) => [`G${at}`, 3]);
    expect(read(text, { transpose: true }).remarks).toMatchObject([{ option: "ignore", column: "score" }]);
    const { ids, reading } = read(text, { transpose: true, ignore: ["score"] });
    expect([ids, read(text, { like: reading, columns: ["G1"] }).ids]).toEqual([samples, samples]);
    expect(read(text.replace("score", "end"), { transpose: true, keep: ["end"] }).X.rows).toBe(5);
  });

  test("may be nothing at all", () => {
    expect(
      read(
        table([], () => []),
        { transpose: true },
      ),
    ).toMatchObject({ X: plain.X, ids: samples });
  });

  test("in GCT 1.3 may give the labels, and the file's size is checked", () => {
    const [head, ...rest] = table(["id", "rank"], (at) => [`G${at}`, at]).split("\n");
    const text = ["#1.3", "3\t4\t1\t2", head, "age\tna\t31\t45\t52\t60", "kind\tna\tu\tu\tv\tv", ...rest].join("\n");
    expect(read(text)).toMatchObject({ format: "gct", X: plain.X, y: ["u", "u", "v", "v"] });
    expect(() => read(text.replace("3\t4", "9\t4"))).toThrow(/says 9 features/);
  });

  test("does not decide which way new rows lie", () => {
    const options = { like: plain.reading, columns: ["G1", "G0"] };
    for (const text of ["id,G0,G1\nN1,1,2\n", "gene,N1\nG1,2\nG0,1\n", "G0\t1\nG1\t2\n__ambiguous\t9\n"])
      expect(rowsOf(read(text, options))).toEqual([[2, 1]]);
    expect(() => read("id,G0,G1\nN1,1,oops\n", options)).toThrow(/"oops"/);
  });
});

describe("a GEO series", () => {
  const series = (notes, rows = ["g\t1\t2\t3\t4"]) =>
    [...notes, "!series_matrix_table_begin", "ID_REF\tA\tB\tC\tD", ...rows, "!series_matrix_table_end"].join("\n");
  const line = (channel, values) =>
    `!Sample_characteristics_ch${channel}\t${values.map((value) => `"dose: ${value}"`).join("\t")}`;

  test.each([1, 2])("offers both notes of one name, the second in channel %i", (channel) => {
    const text = series([line(1, ["u", "u", "v", "v"]), line(channel, [6, 24, 6, 24])]);
    expect(refusal(text, { label: "dose" }).message).toMatch(/"dose#1" \("u", "v"\) or "dose#2" \("6", "24"\)/);
    expect([1, 2].map((at) => read(text, { label: `dose#${at}` }).y.join())).toEqual(["u,u,v,v", "6,24,6,24"]);
  });

  test("passes over samples that lack the note, when asked", () => {
    const text = series([line(1, ["u", "NA", "v", "v"])]);
    expect(refusal(text, { label: "dose" }).option).toBe("skipUnlabelled");
    expect(read(text, { label: "dose", skipUnlabelled: true }).ids).toEqual(["A", "C", "D"]);
  });

  test("says so where it holds no values", () => {
    expect(() => read(series([line(1, ["u", "u", "v", "v"])], []))).toThrow(/series holds no values/);
  });
});
