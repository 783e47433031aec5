import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { buildEstimators } from "../../src/cli/methods.js";
import { addSetting } from "../../src/cli/settings.js";
import {
  accuracy,
  classificationReport,
  columnStatistics,
  crossValidate,
  Log,
  NearestMean,
  Normalize,
  Pipeline,
  permutationTest,
  stratifiedFolds,
} from "../../src/index.js";
import { commandIn, csvRows, toCsv } from "../support/command.js";
import { scratchFolder } from "../support/files.js";
import { patients } from "../support/patients.js";

const { folder, write } = scratchFolder();
const evofeat = commandIn(folder);
const json = (line) => JSON.parse(evofeat(`${line} --json`).stdout);
const records = (text) => {
  const [header, ...rows] = csvRows(text);
  return rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
};

/** Writes a table whose columns are g0, g1 and so on. */
function table(name, { X, y, groups }, { prefix = "s", order = (cells) => cells } = {}) {
  const header = ["id", "class", ...(groups ? ["patient"] : []), ...order(X[0].map((_, at) => `g${at}`))];
  write(
    name,
    toCsv([header, ...X.map((row, at) => [prefix + at, y[at], ...(groups ? [`p${groups[at]}`] : []), ...order(row)])]),
  );
}
const study = (options) => ({ ...patients({ gap: 0.8, ...options }), groups: undefined });
const first = study();
table("first.csv", first);

describe("evaluate", () => {
  test("leave-one-out gives an interval, and no deviation", () => {
    const { stdout } = evofeat("evaluate first.csv --method nearest-mean --folds 40");
    expect(stdout).toMatch(/^nearest-mean +\d+\.\d% \(\d+\.\d to \d+\.\d\)/m);
    expect(stdout).not.toContain("±");
    expect(stdout).toMatch(/Class +Found +Sensitivity +Specificity +Precision +F1\n0 +\d+ of 20 /);
  });

  test("a method that ignores a rare class scores 50% balanced, beside the baseline and a note", () => {
    const y = Array.from({ length: 63 }, (_, row) => (row < 3 ? "rare" : "common"));
    table("rare.csv", { X: y.map((_, row) => [row % 3, (row % 3) * 2]), y });
    const { stdout, stderr } = evofeat(
      "evaluate rare.csv --method naive-bayes --metric balanced-accuracy --priors training --folds 10",
    );
    expect(stdout).toMatch(/^naive-bayes +50\.0% /m);
    expect(stdout).toMatch(/is not shown to beat the baseline.*always answering “common” scores 50\.0%/);
    expect(stderr).toContain('naive-bayes: It never predicts the class "rare"');
  });

  test("--json gives the library's numbers, and how they were made", async () => {
    const data = patients({ count: 16, replicates: 2, gap: 1 });
    table("groups.csv", data);
    const found = json("evaluate groups.csv --group patient --method nearest-mean --folds 4 --seed 3 --permutations 9");
    const groups = data.groups.map((patient) => `p${patient}`);
    const options = { groups, splits: stratifiedFolds(data.y, { folds: 4, groups, seed: 3 }) };
    const { pooled, truth, predictions } = await crossValidate(new NearestMean(), data.X, data.y, options);
    expect(found).toMatchObject({
      splits: 4,
      design: { kind: "folds", folds: 4, repeats: 1, testRows: options.splits.map(({ test }) => test) },
      groups: { column: "patient", count: 16, ofRow: groups },
      seed: 3,
      baseline: { score: 0.5 },
    });
    expect(found.methods[0]).toMatchObject({
      estimator: { method: "nearest-mean", options: {} },
      pooled,
      classificationReport: classificationReport(truth, predictions),
      permutationTest: await permutationTest(new NearestMean(), data.X, data.y, {
        ...options,
        permutations: 9,
        seed: 3,
      }),
    });
  });

  test("auto-classifier leads the default methods, and its choices and columns are put in words", () => {
    expect(evofeat("evaluate --help").stdout).toMatch(/default:\s+auto-classifier,/);
    const { stdout } = evofeat("evaluate first.csv --method auto-classifier --folds 2");
    expect(stdout).toMatch(
      /auto-classifier: It weighted these views of the data, on average over 2 splits: \S+.* [01]\.\d\d/,
    );
    expect(stdout).toContain("are of single columns");
  });

  test("several values of an option are chosen among by inner folds, and it says which won", () => {
    const { stdout } = evofeat("evaluate first.csv --method mrmr+nearest-mean --set mrmr.count=1,12 --folds 2");
    expect(stdout).toMatch(/inner folds chose mrmr\.count=\d+ in [12] of 2 splits/);
  });

  test.each(["defe", "standardize+shrinkage-lda"])(
    "five markers among 300 columns of mixed units lead the importances of %s",
    (method) => {
      const { X, y } = study({ count: 80, columns: 300, gap: 0 });
      const markers = [7, 60, 111, 202, 299];
      const shift = (column) => (markers.includes(column) ? (column % 2 === 0 ? 2 : -2) : 0);
      table("units.csv", {
        X: X.map((row, at) => row.map((value, column) => (value + y[at] * shift(column)) * 10 ** ((column % 7) - 3))),
        y,
      });
      const { stdout } = evofeat(`evaluate units.csv --method ${method} --folds 2 --importance weights.csv`);
      const rows = records(readFileSync(join(folder, "weights.csv"), "utf8"));
      expect(rows).toHaveLength(300);
      const top = rows.slice(0, 5).sort((a, b) => a.index - b.index);
      expect(top.map(({ column, weight }) => [column, Math.sign(weight)])).toEqual(
        markers.map((at) => [`g${at}`, Math.sign(shift(at))]),
      );
      expect(stdout).toMatch(new RegExp(`weigh most in .*\\n.*\\n${rows[0].column} `));
    },
  );
});

describe("evaluate --test", () => {
  const second = study({ count: 30, seed: 2 });

  test("fits on the first cohort alone, and matches the second's columns by name", async () => {
    table("second.csv", second, { prefix: "t", order: (cells) => cells.toReversed() });
    const found = json("evaluate first.csv --test second.csv --method nearest-mean --predictions cohort.csv");
    const predictions = (await new NearestMean().fit(first.X, first.y)).predict(second.X);
    expect(found).toMatchObject({ splits: 1, design: { kind: "cohort", name: "second.csv" }, leaks: [] });
    expect(found.methods[0].pooled.score).toBe(accuracy(second.y, predictions));
    const rows = records(readFileSync(join(folder, "cohort.csv"), "utf8"));
    expect(rows.map(({ id, prediction }) => [id, Number(prediction)])).toEqual(
      predictions.map((label, at) => [`t${at}`, label]),
    );
    const { f } = columnStatistics(first.X, first.y)[found.keyColumns.top[0].column];
    expect(found.keyColumns.top[0].f).toBe(f);
  });

  test.each([
    [
      "rows of the first",
      { X: [...second.X, first.X[3]], y: [...second.y, first.y[3]] },
      "t",
      0,
      /1 row equal to a training row/,
    ],
    ["ids of the first", second, "s", 0, /shares 30 ids/],
    [
      "other units",
      { ...second, X: second.X.map((row) => row.map((value) => 100 * value)) },
      "t",
      0,
      /In the second cohort: /,
    ],
    [
      "other labels",
      { ...second, y: second.y.map((label) => ["no", "yes"][label]) },
      "t",
      1,
      /No label of odd.csv, such as "yes"/,
    ],
  ])("speaks up where the second cohort has %s", (_, data, prefix, status, message) => {
    table("odd.csv", data, { prefix });
    expect(evofeat("evaluate first.csv --test odd.csv --method nearest-mean")).toMatchObject({
      status,
      stderr: expect.stringMatching(message),
    });
  });
});

describe("a second cohort's labels and groups", () => {
  const withoutClass = (name, { X }, prefix) =>
    write(name, toCsv([["id", ...X[0].map((_, at) => `g${at}`)], ...X.map((row, at) => [prefix + at, ...row])]));
  const second = study({ seed: 2 });
  withoutClass("a.csv", first, "a");
  withoutClass("b.csv", second, "b");

  test("one sheet serves both cohorts by id, and a list in order never serves the second", () => {
    const lines = (prefix, { y }) => y.map((label, at) => [prefix + at, label]);
    write("sheet.csv", toCsv([["id", "class"], ...lines("b", second).reverse(), ...lines("a", first)]));
    expect(
      json("evaluate a.csv --labels sheet.csv --test b.csv --method nearest-mean").methods[0].pooled.score,
    ).toBeGreaterThan(0.7);
    write("list.txt", first.y.join("\n"));
    expect(evofeat("evaluate a.csv --labels list.txt --test b.csv --method nearest-mean")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--test-labels"),
    });
  });

  test("a patient in both cohorts draws a warning, and so does a cohort with no groups", () => {
    table("grouped.csv", patients({ count: 16, replicates: 2 }));
    table("again.csv", patients({ count: 4, replicates: 2, seed: 2 }), { prefix: "t" });
    const run = (cohort) => evofeat(`evaluate grouped.csv --group patient --test ${cohort} --method nearest-mean`);
    expect(run("again.csv").stderr).toContain("shares 4 groups");
    table("plain.csv", second, { prefix: "t" });
    expect(run("plain.csv")).toMatchObject({ status: 0, stderr: expect.stringContaining("has no groups") });
  });
});

test("evaluate and select name a column that gives the class away, and evaluate refuses classes of one row", () => {
  table("leak.csv", { X: first.X.map((row, at) => [...row, first.y[at]]), y: first.y });
  for (const line of ["evaluate leak.csv --method nearest-mean", "select leak.csv --count 2"]) {
    expect(evofeat(line).stderr).toMatch(/Roles of the other columns.*Warning: Column "g30" alone gives the class/s);
  }
  table("ids.csv", { X: first.X, y: first.y.map((_, row) => `name ${row}`) });
  expect(evofeat("evaluate ids.csv")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("Every class has one row"),
  });
});

describe("select", () => {
  test("a model of five selected columns predicts from a file that holds only those", () => {
    const [known, unseen] = [1, 2].map((seed) => study({ columns: 300, gap: 2, seed }));
    table("wide.csv", known);
    const picks = records(evofeat("select wide.csv --method forward-selection --count 5").stdout);
    evofeat("fit wide.csv --method forward-selection+defe --set count=5 --out five.json");
    const cells = (row) => picks.map(({ index }) => row[index]);
    write("five.csv", toCsv([picks.map(({ column }) => column), ...unseen.X.map(cells)]));
    const predictions = records(evofeat("predict five.json five.csv").stdout).map(({ prediction }) =>
      Number(prediction),
    );
    expect(accuracy(unseen.y, predictions)).toBeGreaterThan(0.85);
  });

  const counts = first.X.map((row, at) => [
    ...row.map((value) => Math.round(50 * (1 + (at % 3)) * Math.exp(value))),
    at % 10 === 0 ? 9 : 0,
  ]);
  table("counts.csv", { X: counts, y: first.y });

  test("gives each pick's statistics after the steps before the selector", async () => {
    const rows = records(
      evofeat("select counts.csv --method normalize+log+forward-selection --set by=sum --count 3 --folds 2").stdout,
    );
    const logs = (await new Pipeline([new Normalize({ by: "sum" }), new Log()]).fit(counts)).transform(counts);
    const expected = columnStatistics(logs, first.y);
    expect(rows.slice(0, 3).map(({ rank }) => rank)).toEqual(["1", "2", "3"]);
    for (const row of rows) {
      const { f, p, q, auc, means, highest } = expected[row.index];
      expect([row.f, row.p, row.q, row.auc, row["mean(1)"], row.highest].map(Number)).toEqual([
        f,
        p,
        q,
        auc,
        means[1],
        highest,
      ]);
      expect(row.flags.includes("not significant")).toBe(q > 0.05);
    }
  });

  test("flags a pick that is nearly always zero", () => {
    const { stdout, stderr } = evofeat("select counts.csv --count 31");
    expect(records(stdout).filter(({ flags }) => flags.includes("nearly always zero"))).toMatchObject([
      { column: "g30" },
    ]);
    expect(stderr).toContain("1 of the 31 picks (g30) is nearly always zero");
  });
});

test.each([
  ["select first.csv --count 2 --method svm", /svm picks no columns/],
  ["select first.csv --count 2 --method pca+mrmr", /pca does not pass the data's columns on/],
  ["select first.csv --count 2 --set criterion=difference,quotient", /evaluate --method mrmr\+defe/],
  ["evaluate first.csv --test first.csv --folds 3", /cannot be used with/],
  ["evaluate first.csv --test-labels first.csv", /--test\./],
  ["evaluate first.csv --train-per-class 3 --group id", /Use --folds/],
  ["evaluate first.csv --method svm --set tune.folds=3", /nothing to tune/],
])("`evofeat %s` is refused with advice", (line, message) => {
  expect(evofeat(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("--set makes a Tune of every combination, but gives a list whole to an option that takes one", () => {
  const build = (names, ...texts) =>
    buildEstimators(names, { set: texts.reduce((all, text) => addSetting(text, all), []), metric: "roc-auc", seed: 4 });
  const built = build(
    ["mrmr+svm", "defe"],
    "mrmr.count=5,10",
    "svm.kernel=linear,rbf",
    "generations=5",
    "tune.folds=3",
  );
  expect(built.defe.method).toBe("defe");
  const { candidates, ...rest } = built["mrmr+svm"].options;
  expect(rest).toEqual({ metric: "rocAuc", positive: null, folds: 3, seed: 4 });
  expect(Object.keys(candidates)).toHaveLength(4);
  expect(candidates["mrmr.count=10, svm.kernel=rbf"].options.steps.map(({ options }) => options)).toMatchObject([
    { count: 10 },
    { kernel: "rbf" },
  ]);
  for (const cells of [[2, 4], [3]])
    expect(build(["gradients"], `cells=${cells}`).gradients.options.cells).toEqual(cells);
  const nested = build(["slice-aggregate"], "classifier=svm,nearest-mean")["slice-aggregate"].options.candidates;
  expect(Object.values(nested).map(({ options }) => options.classifier.method)).toEqual(["svm", "nearest-mean"]);
  expect(() => addSetting("shrinkage=0,05")).toThrow("with a point");
});
