import { describe, expect, test } from "vitest";
import { parseDataset } from "../../src/io/index.js";
import { rowsOf, utf8 } from "../support/files.js";

const read = (text, options) => parseDataset(utf8(text), options);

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
