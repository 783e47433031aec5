import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { loadModel } from "../../src/index.js";
import { commandIn, csvRows, seeds, toCsv } from "../support/command.js";
import { pgm, scratchFolder } from "../support/files.js";
import { png } from "../support/images.js";
import { sharedData, testWithData } from "../support/shared-data.js";

const { folder, write } = scratchFolder();
const evofeat = commandIn(folder);
const saved = (name) => loadModel(readFileSync(join(folder, name), "utf8"));
write("seeds.csv", toCsv(seeds));
write("new.csv", "remark,wobble,signal,noise\nx,1,20,0.5\nx,2,0.25,1\n");
const newRows = [
  [0.5, 20, 1],
  [1, 0.25, 2],
];

beforeAll(() => {
  evofeat("fit seeds.csv --method defe --set generations=7 --set population-size=10 --seed 3 --out defe.json");
});

test("fit saves a model with its settings and its columns' names", () => {
  expect(saved("defe.json")).toMatchObject({
    featureNames: ["noise", "signal", "wobble"],
    options: { generations: 7, populationSize: 10, seed: 3 },
  });
});

test("predict matches columns by name, and gives the library's probabilities", () => {
  const [first, second] = saved("defe.json").predictProba(newRows).to2DArray();
  expect(csvRows(evofeat("predict defe.json new.csv --proba").stdout)).toEqual([
    ["prediction", "p(a)", "p(b)", "p(c)"],
    ["c", ...first.map(String)],
    ["a", ...second.map(String)],
  ]);
});

test("predict names the columns that are missing", () => {
  write("narrow.csv", "signal\n1\n");
  expect(evofeat("predict defe.json narrow.csv")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"noise", "wobble"'),
  });
});

test("transform writes the library's features beside the ids and labels", () => {
  expect(evofeat("transform defe.json seeds.csv --out features.csv").stdout).toBe("");
  const [header, first] = csvRows(readFileSync(join(folder, "features.csv"), "utf8"));
  expect(header.slice(0, 3)).toEqual(["id", "label", "feature1"]);
  expect(first).toEqual([
    "r0",
    "a",
    ...saved("defe.json")
      .transform([seeds[1].slice(1, 4)])
      .getRow(0)
      .map(String),
  ]);
});

test("a model fitted with --impute fills the gaps of new rows", () => {
  write("gap.csv", "noise,signal,wobble\nNA,10,\n");
  evofeat("fit seeds.csv --impute --method slice-aggregate --set classifier=svm --set slices=1 --out filled.json");
  expect(saved("filled.json").steps[1].members[0].method).toBe("svm");
  expect(evofeat("predict filled.json gap.csv").stdout).toBe("prediction\nb\n");
  expect(evofeat("predict defe.json gap.csv")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Line 2, column 1 .*--impute/),
  });
});

test("a model remembers its image size", () => {
  for (const at of [1, 2]) {
    write(`pictures/left/${at}.pgm`, pgm(4, 1, [200, 200 + at, 0, 0]));
    write(`pictures/right/${at}.pgm`, pgm(4, 1, [0, at, 200, 200]));
  }
  write("inbox/a.png", png(6, 2, [0, 0, 0, 255, 255, 255, 0, 0, 0, 255, 255, 255]));
  write("inbox/old/b.png", png(2, 1, [255, 0]));
  evofeat("fit pictures --size 2x1 --method nearest-mean --out pictures.json");
  expect(evofeat("predict pictures.json inbox").stdout).toBe("id,prediction\na.png,right\nold/b.png,left\n");
});

test("select counts the folds that picked each column", () => {
  const [header, first] = csvRows(evofeat("select seeds.csv --count 1 --folds 4 --impute").stdout);
  expect(header).toEqual(["rank", "column", "index", "score", "folds", "share"]);
  expect(first.toSpliced(3, 1)).toEqual(["1", "signal", "1", "4", "1"]);
});

testWithData("select gives the published picks for the colon table", () => {
  const { stdout } = evofeat("select --count 10 --set criterion=quotient", join(sharedData, "mrmr/test_colon_s3.csv"));
  expect(
    csvRows(stdout)
      .slice(1)
      .map((row) => row[2])
      .join(" "),
  ).toBe("764 1122 1771 285 466 376 512 1324 1971 1411");
});
