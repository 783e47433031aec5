import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { crossValidate, MRMR, Pipeline, SVM, stratifiedFolds } from "../../src/index.js";
import { commandIn, csvRows, seeds, toCsv } from "../support/command.js";
import { npy, npyText, npz, scratchFolder } from "../support/files.js";
import { sharedData, testWithData } from "../support/shared-data.js";

const { folder, write } = scratchFolder();
const evofeat = commandIn(folder);
const contents = (name) => readFileSync(join(folder, name), "utf8");
const X = seeds.slice(1).map((row) => row.slice(1, 4));
const y = seeds.slice(1).map((row) => row[4]);
write("seeds.csv", toCsv(seeds));

test("says what it read, and ranks the methods", () => {
  const { status, stdout, stderr } = evofeat("evaluate seeds.csv --method pca+svm,nearest-mean --metric roc-auc");
  expect(stderr).toMatch(/24 rows, 3 columns\.\nLabels from column "kind": 3 classes/);
  expect(stderr).not.toContain("\x1b");
  expect(stdout).toMatch(/^Method +ROC AUC \(95% interval\) +By split +p/);
  expect(stdout).toMatch(/^nearest-mean +100\.0% \(.*\) +100\.0% ± 0\.0 +tied/m);
  expect(status).toBe(0);
});

test("gives the library's scores for a pipeline with settings", async () => {
  const flags = "--ignore signal --method mrmr+svm --set mrmr.count=1 --folds 3 --repeats 2 --seed 5 --json";
  const [method] = JSON.parse(evofeat(`evaluate seeds.csv ${flags} --predictions p.csv`).stdout).methods;
  const { mean, deviation, scores, folds } = await crossValidate(
    new Pipeline([new MRMR({ count: 1 }), new SVM({ seed: 5 })]),
    X.map(([noise, , wobble]) => [noise, wobble]),
    y,
    { splits: stratifiedFolds(y, { folds: 3, repeats: 2, seed: 5 }) },
  );
  expect(method).toMatchObject({ name: "mrmr+svm", accuracy: { mean, deviation, scores } });
  const rows = csvRows(contents("p.csv"));
  expect(rows[0]).toEqual(["method", "split", "id", "label", "prediction", "p(a)", "p(b)", "p(c)"]);
  expect(rows[1].slice(5).map(Number)).toEqual(folds[0].probabilities.getRow(0));
  expect(rows.slice(1).map((row) => row[4])).toEqual(folds.flatMap(({ predictions }) => predictions));
});

test("keeps a group in one fold, and fills missing cells on request", () => {
  write("gaps.csv", toCsv(seeds.with(3, seeds[3].with(1, "NA"))));
  evofeat("evaluate gaps.csv --impute --group wobble --method nearest-mean --predictions groups.csv");
  const pairs = csvRows(contents("groups.csv"))
    .slice(1)
    .map(([, split, id]) => `${split}:${id.slice(1) >> 3}`);
  expect([pairs.length, new Set(pairs).size]).toEqual([24, 3]);
});

test("the same table gives the same output however it was saved", () => {
  const turned = [0, 1, 2, 3].map((at) => seeds.map((row) => row[at]));
  write("european.csv.gz", gzipSync(`\uFEFFSeeds\r\n\r\n${toCsv(seeds, ";").replaceAll(".", ",")}`));
  write("series.txt", `!Series_title\t"Seeds"\n${toCsv(turned, "\t")}`);
  write(
    "samples.csv",
    toCsv(
      seeds
        .slice(1)
        .map((row) => [row[0], row[4]])
        .reverse(),
    ),
  );
  write("seeds.npz", npz({ X: npy("<f4", [24, 3], Float32Array.from(X.flat())), y: npyText(y) }));
  write("seeds.svm", X.map((row, at) => `${y[at]} ${row.map((value, j) => `${j + 1}:${value}`).join(" ")}\n`).join(""));
  const outputs = [
    "seeds.csv",
    "european.csv.gz",
    "series.txt --transpose --labels samples.csv",
    "seeds.npz",
    "seeds.svm",
  ].map((data) => {
    evofeat(`fit ${data} --method shrinkage-lda --out same.json`);
    return JSON.parse(contents("same.json")).state;
  });
  for (const output of outputs) expect(output).toEqual(outputs[0]);
});

test("users' text stays text in the report, the CSV and the model", () => {
  const names = ["<script>alert(1)</script>", "=SUM(A1)", "__proto__", "Müller", 'a,"b"'];
  const rows = Array.from({ length: 20 }, (_, at) => [
    ...names.map((_, j) => (j === at % 5 ? 9 : at % 3)),
    names[at % 5],
  ]);
  write("text.csv", toCsv([[...names, "class"], ...rows]));
  const inSheet = names.with(1, "'=SUM(A1)");

  expect(evofeat("evaluate text.csv --method slice-aggregate --folds 2 --report text.html").status).toBe(0);
  expect(contents("text.html")).toContain("alert(1)");
  expect(contents("text.html")).not.toContain(names[0]);
  evofeat("fit text.csv --method nearest-mean --out text.json");
  expect(JSON.parse(contents("text.json")).featureNames).toEqual(names);
  expect(
    csvRows(evofeat("predict text.json text.csv").stdout)
      .slice(1, 6)
      .map(([prediction]) => prediction),
  ).toEqual(inSheet);
  expect(
    csvRows(evofeat("select text.csv --count 5").stdout)
      .slice(1)
      .map((row) => row[1])
      .sort(),
  ).toEqual(inSheet.toSorted());
});

test("npm start compares methods on the shipped sample, and shows its rows as pictures", () => {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const [, ...words] = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).scripts.start.split(" ");
  const args = [...words, "--report", join(folder, "start.html"), "--json"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  expect(stderr).toContain("600 rows, 784 columns (28x28 pixels)");
  const { methods } = JSON.parse(stdout);
  expect(methods.map(({ name }) => name)).toEqual(["auto-classifier", "defe", "befe", "slice-aggregate"]);
  for (const { accuracy } of methods) expect(accuracy.mean).toBeGreaterThan(0.5);
  expect(contents("start.html").includes('{"width":28,"height":28,"levels":')).toBe(true);
});

testWithData("BEFE reaches 94% on the folder of faces", () => {
  const line = "evaluate --train-per-class 5 --repeats 2 --method befe --json";
  expect(JSON.parse(evofeat(line, join(sharedData, "orl")).stdout).methods[0].accuracy.mean).toBeGreaterThanOrEqual(
    0.94,
  );
});
