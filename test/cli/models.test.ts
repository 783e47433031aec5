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

test("predict answers under the priors that it is given, and refuses shares that it cannot read", () => {
  const shares = { a: 0.001, b: 0.998, c: 0.001 };
  const expected = saved("defe.json").predictProba(newRows, { priors: shares });
  const { stdout } = evofeat("predict defe.json new.csv --proba --priors a=0.001,b=0.998,c=0.001");
  expect(
    csvRows(stdout)
      .slice(1)
      .map((row) => row.slice(1).map(Number)),
  ).toEqual(expected.to2DArray());
  expect(expected.get(1, 1)).toBeGreaterThan(saved("defe.json").predictProba(newRows).get(1, 1));
  expect(evofeat("predict defe.json new.csv --priors a:1").stderr).toContain("such as ill=0.01,well=0.99");
  expect(evofeat("predict defe.json new.csv --priors a=0.5,b=0.5").stderr).toContain('"c"');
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

test("predict adds the true labels and their score, where the file has them", () => {
  write("cohort.csv", "kind,noise,signal,wobble\na,1,0,1\nb,1,20,1\n,1,10,1\n");
  const { stdout, stderr } = evofeat("predict defe.json cohort.csv");
  expect(stdout).toBe("prediction,label\na,a\nc,b\nb,\n");
  expect(stderr).toMatch(/Accuracy on 2 labelled rows.*: 50\.0%/);
});

test("predict warns of rows unlike the training rows, and rejects them when asked", () => {
  write(
    "strange.csv",
    toCsv([["noise", "signal", "wobble"], ...seeds.slice(1).map(([, a, b, c]) => [a + 500, b + 900, c - 700])]),
  );
  const [warning] = saved("defe.json").warningsFor(seeds.slice(1).map(([, a, b, c]) => [a + 500, b + 900, c - 700]));
  const { stdout, stderr } = evofeat("predict defe.json strange.csv --reject 0.1");
  expect(stderr).toContain(`Warning: ${warning}`);
  expect([stdout, stderr]).toEqual([`prediction\n${'""\n'.repeat(24)}`, expect.stringContaining("Rejected 24 of 24")]);
});

test("a panel's model needs only its panel, and one that imputes does without a few columns", () => {
  write("narrow.csv", "signal\n20\n");
  evofeat("fit seeds.csv --method mrmr+nearest-mean --set count=1 --out panel.json");
  expect(evofeat("predict panel.json narrow.csv").stdout).toBe("prediction\nc\n");
  write("two.csv", "signal,noise\n20,1\n");
  evofeat("fit seeds.csv --method nearest-mean --impute --out mean.json");
  expect(evofeat("predict mean.json two.csv")).toMatchObject({
    stdout: "prediction\nc\n",
    stderr: expect.stringMatching(/lacks 1 of the 3 columns needed: "wobble"\. Their cells count as missing/),
  });
  expect(evofeat("predict mean.json narrow.csv").status).toBe(1);
});

test("a model remembers which way its file lay, and --excel follows the new file's marks", () => {
  write("genes.csv", "about,probe,S1,S2,S3,S4\nk,p1,1,2,9,8\nk,p2,9,8,1,2\n");
  write("samples.csv", "sample,status\nS1,ü\nS2,ü\nS3,b\nS4,b\n");
  write("more.csv", "about;probe;N1\nk;p2;8,5\nk;p1;1,5\n");
  evofeat("fit genes.csv --transpose --labels samples.csv --method nearest-mean --out genes.json");
  expect(evofeat("predict genes.json more.csv --excel --proba").stdout).toMatch(
    /^\uFEFFid;prediction;p\(b\);p\(ü\)\nN1;ü;[-\d,e]+;[\d,]+\n$/,
  );
});

test("select counts the folds that picked each column", () => {
  const [header, first] = csvRows(evofeat("select seeds.csv --count 1 --folds 4 --impute").stdout);
  expect(header.slice(0, 6)).toEqual(["rank", "column", "index", "score", "folds", "share"]);
  expect(first.slice(0, 6).toSpliced(3, 1)).toEqual(["1", "signal", "1", "4", "1"]);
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
