import { join } from "node:path";
import { expect } from "vitest";
import { findLeaks } from "../../src/io/leaks.js";
import { readDataset } from "../../src/node/index.js";
import { rowsOf } from "../support/files.js";
import { sharedData, testWithData } from "../support/shared-data.js";

const path = (name) => join(sharedData, "cases", name);
const read = (name, { labels, ...options } = {}) =>
  readDataset(path(name), { ...options, labels: labels && path(labels) });
const sixEach = [...Array(6).fill("case"), ...Array(6).fill("ctrl")];
const european = { encoding: "windows-1252", decimal: ",", allowMissing: true, label: "Diagnostic" };

testWithData("one table of counts reads alike as each program writes it", async () => {
  const { X } = await read("plain.tsv", { transpose: true });
  const files = {
    "otu-num.tsv": "otu-num-labels.tsv",
    "featurecounts.tsv": "samples.csv",
    "htseq.tsv": "samples.csv",
    "expr.gct": "expr.cls",
  };
  for (const [name, labels] of Object.entries(files))
    expect(await read(name, { transpose: true, labels }), name).toMatchObject({ X, y: sixEach });
});

testWithData("awkward files have their known shapes and classes", async () => {
  for (const [name, options, rows, columns, classes] of [
    ["spectra.csv", {}, 12, 6, []],
    ["hashlab.csv", {}, 12, 4, ["#1 a", "# 2", "!x"]],
    ["geo-twice.txt", { transpose: true, label: "treatment#1" }, 12, 8, ["drug", "vehicle"]],
    ["counter-X.csv", {}, 40, 5, ["a", "b"]],
    ["NA.arff", {}, 2, 2, ["NA", "EU"]],
    ["spacenominal.arff", {}, 2, 2, ["x", "y"]],
    ["y2.arff", {}, 2, 3, ["walk", "run"]],
    ["qid-zero.svm", {}, 2, 2, [1, 2]],
    ["digits.npz", {}, 12, 4, [0, 1, 2]],
    ["objid.npz", {}, 12, 4, [0, 1, 2]],
    ["orange.tab", {}, 12, 3, ["case", "ctrl"]],
    ["counts.mtx", { labels: "labels.txt" }, 12, 8, ["case", "ctrl"]],
  ]) {
    const { X, y } = await read(name, options);
    expect([X.rows, X.columns, [...new Set(y)]], name).toEqual([rows, columns, classes]);
  }
});

testWithData("new rows are read as their training rows were", async () => {
  const like = async (train, options, name) => {
    const { featureNames, reading } = await read(train, options);
    return rowsOf(await read(name, { columns: featureNames, like: reading, allowMissing: true })).flat();
  };
  expect(await like("entrez-train.csv", {}, "entrez-new.csv")).toEqual([1.1, 5.2, 3.3, 5.2, 1.2, 3.2]);
  expect(await like("xl-train.csv", {}, "xl-new.csv")).toEqual([1, 2, Number.NaN, Number.NaN, 9, 8]);
  expect(await like("probes-train.csv", { transpose: true }, "probes-new.csv")).toEqual([1, 9, 5, 9, 1, 5]);
});

testWithData("leaks and refusals name their causes", async () => {
  expect(findLeaks(await read("two-labels.csv", { label: "class" }))).toMatchObject([{ column: "label" }]);
  expect(findLeaks(await read("repeated-id.csv"))).toMatchObject([{ option: "group", column: "id" }]);
  await expect(read("eu.csv", european)).rejects.toMatchObject({ option: "group" });
  expect(findLeaks(await read("eu.csv", { ...european, group: "Patient" }))).toEqual([]);
  await expect(read("geo-empty.txt", { transpose: true })).rejects.toThrow(/holds no values/);
  await expect(read("dots.tsv", { transpose: true, labels: "dashes.csv" })).rejects.toThrow(/"P-1" beside "P.1"/);
});

testWithData("pictures of rarer kinds are read rightly, or named", async () => {
  const [coded, source] = [(await read("cj-rgb.jpg", { grey: true })).X.values, (await read("src.pgm")).X.values];
  expect(coded.reduce((sum, level, at) => sum + Math.abs(level - source[at]), 0) / source.length).toBeLessThan(4);
  expect((await read("exif6.png")).imageSize).toMatchObject({ width: 75, height: 92 });
  await expect(read("cj-p12.jpg")).rejects.toThrow(/12-bit/);
  await expect(read("cj-arith.jpg")).rejects.toThrow(/arithmetic/);
});

testWithData("workbooks give what a spreadsheet shows", async () => {
  expect(rowsOf(await read("inline-and-value.xlsx"))[0]).toEqual([18.5, 16, 22.28, 19.63]);
  for (const [name, first] of [
    ["root-parts.xlsx", 20.86],
    ["strings-capital.xlsx", 24.46],
  ]) {
    const { X } = await read(name);
    expect([X.rows, X.columns, X.values[0]]).toEqual([12, 4, first]);
  }
  const merged = await read("merged-labels.xlsx");
  expect([
    merged.X.columns,
    ...[...new Set(merged.y)].map((label) => merged.y.filter((own) => own === label).length),
  ]).toEqual([6, 6, 6, 6]);
  expect((await read("hidden-rows.xlsx")).notes.join()).toMatch(/4 rows of the sheet are hidden/);
});

testWithData("other programs' layouts have their known shapes", async () => {
  for (const [name, options, rows, columns, classes] of [
    ["leaves.ts", {}, 24, 16, 2],
    ["tenx", { labels: "tenx-cells.csv" }, 20, 12, 2],
    ["geo-return-in-note.txt", { transpose: true, label: "light" }, 12, 15, 2],
    ["counts-paths.txt", { labels: "counts-paths-samples.csv" }, 10, 20, 2],
    ["unsigned.mtx", {}, 20, 12, 0],
    ["scan.spc", {}, 1, 64, 0],
    ["peaks-in-lines.csv", { transpose: true }, 12, 20, 2],
    ["protein-groups.txt", { transpose: true, labels: "protein-groups-samples.csv", skipUnlabelled: true }, 10, 25, 2],
    ["run-order.csv", {}, 40, 8, 2],
  ]) {
    const { X, y } = await read(name, options);
    expect([X.rows, X.columns, new Set(y).size], name).toEqual([rows, columns, classes]);
  }
  expect((await read("stack-one-directory.tif")).notes.join()).toMatch(/Only the first page/);
});

testWithData("a refusal names the option that settles it", async () => {
  await expect(read("peaks-in-lines.csv")).rejects.toMatchObject({ option: "transpose" });
  await expect(
    read("protein-groups.txt", { transpose: true, labels: "protein-groups-samples.csv" }),
  ).rejects.toMatchObject({ option: "skipUnlabelled" });
});
