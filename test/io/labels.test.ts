import { describe, expect, test } from "vitest";
import { npy } from "../support/files.js";
import { lines, read, refusal } from "../support/tables.js";
import { xlsx } from "../support/workbooks.js";

const data = "id,a\nS1,5\nS2,3\nS3,8\nS4,1\n";
const bare = "a,b\n5,1\n3,1\n8,2\n1,7\n";
const sheet = [
  ["sample", "status"],
  ["S4", "v"],
  ["S3", "v"],
  ["S2", "u"],
  ["S1", "u"],
];
const y = ["u", "u", "v", "v"];

describe("a file of labels that has ids", () => {
  test.each([
    ["as a workbook", xlsx({ Samples: sheet })],
    ["with its samples across", "sample,S4,S3,S2,S1\nstatus,v,v,u,u\n"],
    ["with its header as a comment", `# ${lines(sheet)}`],
    ["with QIIME's header", lines(sheet.toSpliced(0, 1, ["#SampleID", "status"], ["#q2:types", "categorical"]), "\t")],
    ["below a comment as wide as itself", `# exported, 2024\n${lines(sheet)}`],
    ["with R's row names", "status\nS4 v\nS3 v\nS2 u\nS1 u\n"],
    ["with R's row names and two columns", "status,batch\nS4,v,1\nS3,v,2\nS2,u,1\nS1,u,2\n"],
  ])("is joined by them %s", (_, labels) => {
    expect(read(data, { labels, label: "status" }).y).toEqual(y);
  });

  test.each([
    ["a table", bare],
    ["an array", npy("<f8", [4, 1], Float64Array.of(5, 3, 8, 1))],
  ])("is never taken in order beside %s with none, unless its ids are ignored", (_, file) => {
    for (const labels of [sheet, sheet.slice(1), lines(sheet.slice(1), " ")])
      expect(refusal(file, { labels })).toMatchObject({
        option: "id",
        message: expect.stringContaining("rows have no ids"),
      });
    expect(refusal(file, { labels: sheet, label: "status" }).option).toBe("id");
    expect(read(file, { labels: sheet, ignore: ["sample"] }).y).toEqual(y.toReversed());
  });

  test("finds numbered ids in the data, however they are spelt", () => {
    const labels = ",code,status\n1,4.0,v\n2,3.0,v\n3,2.0,u\n4,1.0,u\n";
    expect(read("a,code\n5,1\n3,2\n8,3\n1,4\n", { labels })).toMatchObject({ y, featureNames: ["a"] });
    const counts = "x,17,3,42,8\ng,20,5,9,11\nh,7,30,2,4\n";
    expect(read(counts, { transpose: true, labels: "s,k\n8,v\n42,v\n3,u\n17,u\n" })).toMatchObject({
      y,
      X: { columns: 2 },
    });
  });

  test.each([["S-1"], ["s1"], ["S01"]])("shows %s beside the data's spelling", (id) => {
    const labels = sheet.map(([own, label]) => [own.replace(/^S(\d)/, (_, digit) => id.replace("1", digit)), label]);
    expect(refusal(data, { labels }).message).toContain(`"${id}" beside "S1"`);
  });

  test("joins a sample's name to its file's path, unless one name would serve two rows", () => {
    const labels = sheet.map(([own, label]) => [own.replace(/^S\d/, "reads/$&.sorted.bam"), label]);
    expect(read(data, { labels }).y).toEqual(y);
    const scans = "id,a\nS1_a.txt,1\nS1_b.txt,2\nS2_a.txt,3\n";
    expect(refusal(scans, { labels: sheet }).message).toMatch(/none of the data's 3 ids/);
  });

  test("advises turning the data only where that helps", () => {
    const across = "gene,S1,S2,S3,S4\ng1,5,3,8,1\ng2,1,1,2,7\n";
    expect(refusal(across, { labels: sheet }).message).toMatch(/Set the transpose option/);
    expect(refusal("id,a,b\nS1,5,1\nS2,3,1\nS3,8,2\nS4,1,7\n", { labels: sheet, transpose: true }).message).toMatch(
      /Leave out the transpose/,
    );
    expect(refusal(across, { labels: sheet.slice(0, 4), transpose: true }).message).not.toMatch(/transpose/);
  });

  test("may lack samples that are passed over", () => {
    expect(refusal(data, { labels: sheet.slice(0, 4) }).option).toBe("skipUnlabelled");
    expect(read(data, { labels: sheet.slice(0, 4), skipUnlabelled: true }).ids).toEqual(["S2", "S3", "S4"]);
  });

  test("leaves the group to the data where it has none, and keeps the data's own labels out of X", () => {
    const dataset = read("id,site,a,class\nS1,n,5,0\nS2,s,3,0\nS3,n,8,1\nS4,s,1,1\n", { labels: sheet, group: "site" });
    expect(dataset).toMatchObject({ y, groups: ["n", "s", "n", "s"], featureNames: ["a"] });
  });
});

describe("a file of labels with no ids", () => {
  test.each([
    ["u\nu\nv\nv\n"],
    ["kind\nu\nu\nv\nv\n"],
    ["u,u,v,v\n"],
    [",class\n0,u\n1,u\n2,v\n3,v\n"],
    ["class,batch\nu,1\nu,2\nv,1\nv,2\n"],
  ])("is taken in order: %j", (labels) => expect(read(bare, { labels }).y).toEqual(y));

  test("keeps labels that start like comments", () => {
    expect(read(bare, { labels: "# made today\n# 1\n# 1\nb\nb\n" }).y).toEqual(["# 1", "# 1", "b", "b"]);
  });

  test.each([["u\nu\nu\nv\nv\n"], ["class\nu\nv\nv\n"]])(
    "is refused with a label too many or too few: %j",
    (labels) => {
      expect(() => read(bare, { labels })).toThrow(/lines, but the data has 4 rows/);
    },
  );
});

describe("a CLS file", () => {
  const cls = (last) => read(bare, { labels: `4 2 1\n# u v\n${last}\n` });

  test.each(["u u v v", "0 0 1 1", "1 1 2 2", "a\ta\tb\tb"])("names the classes of %j", (last) => {
    expect(cls(last).y).toEqual(y);
  });

  test("is not guessed at where programs differ, or where it is cut short", () => {
    expect(cls("1 1 0 0")).toMatchObject({ y: [1, 1, 0, 0], notes: [expect.stringContaining("programs differ")] });
    expect(() => cls("u u v")).toThrow(/says 4 samples/);
  });
});

test("a column of remarks is not taken for the labels beside another of words", () => {
  expect(read("a,status,Remarks\n5,u,seen\n3,u,seen\n8,v,redo\n1,v,seen\n").y).toEqual(y);
  expect(read("a,Note\n5,u\n3,u\n8,v\n1,v\n").y).toEqual(y);
});
