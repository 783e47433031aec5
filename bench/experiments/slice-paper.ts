// Tables 1 and 2 of the Slice-Aggregate paper (Matoso and others 2012), on retrieval by example in corel1k.
import type { Matrix } from "ml-matrix";
import { type Dense, fromMatrix, rowOf } from "../../src/data/dense.js";
import { Random } from "../../src/data/random.js";
import { pairedTTest } from "../../src/evaluation/significance.js";
import {
  AssociativeClassifier,
  averagePrecision,
  type Classifier,
  DirectLDA,
  type Estimator,
  MRMR,
  NaiveBayes,
  PCA,
  Pipeline,
  pairFeatures,
  SliceAggregate,
  SVM,
  stratifiedFolds,
} from "../../src/index.js";
import { average } from "../../src/linalg/rows.js";
import { paretoScores } from "../../src/methods/slicing/aggregate.js";
import { readTable } from "../tables.js";
import { markdownTable, mean } from "./report.js";

const QUERIES_PER_CLASS = 20;
const TRAINING_PAIRS_PER_QUERY = 25;
const TEST_PAIRS_PER_QUERY = 200;
const REDUCED_COLUMNS = 50;
const SLICE_COUNTS = [2, 3, 4, 6];
const SIGNIFICANCE = 0.05;

const CLASSIFIERS: Record<string, Estimator<Classifier>> = {
  AC: new AssociativeClassifier(),
  // Nine pairs in ten are of different classes, and unweighted the hinge loss is often least at w = 0.
  SVM: new SVM({ classWeight: "balanced" }),
  NB: new NaiveBayes(),
};
const REDUCERS = {
  mRMR: new MRMR({ count: REDUCED_COLUMNS }),
  PCA: new PCA({ components: REDUCED_COLUMNS }),
  LDA: new DirectLDA(),
};
const SLICINGS = { AO: "average", POS: "pareto" } as const;
const JOININGS = ["isolated", "AP", "PEA"];
const [NAMES, REDUCTIONS, SEARCHES] = [CLASSIFIERS, REDUCERS, SLICINGS].map(Object.keys);

type Pairs = { readonly X: Matrix; readonly y: boolean[]; readonly groups: number[] };
/** The five folds' areas of a setting, such as ("NB", "mRMR") or ("NB", 6, "POS", "PEA"). */
type Areas = (...setting: (string | number)[]) => number[];

/** Five folds by query. The queries are kept out of the gallery, so no test query is part of a training pair. */
function* foldsOf(folder: string): Generator<{ train: Pairs; test: Pairs }> {
  const { X, y } = readTable(folder, "corel1k");
  const order = new Random(1, "queries").shuffle([...y.keys()]);
  const queries = [...new Set(y)].flatMap((label) =>
    order.filter((row) => y[row] === label).slice(0, QUERIES_PER_CLASS),
  );
  const gallery = order.filter((row) => !queries.includes(row));
  const labelsOf = (rows: number[]): number[] => rows.map((row) => y[row]);
  const pairsOf = (places: number[], perQuery: number, seed: number): Pairs => {
    const rows = places.map((place) => queries[place]);
    const [asked, held] = [rows, gallery].map((side) => side.map((row) => X[row]));
    return pairFeatures(asked, held, { queryLabels: labelsOf(rows), galleryLabels: labelsOf(gallery), perQuery, seed });
  };
  for (const { train, test } of stratifiedFolds(labelsOf(queries), { folds: 5 })) {
    yield { train: pairsOf(train, TRAINING_PAIRS_PER_QUERY, 1), test: pairsOf(test, TEST_PAIRS_PER_QUERY, 2) };
  }
}

async function measure(folder: string): Promise<Areas> {
  const found = new Map<string, number[]>();
  const areas: Areas = (...setting) => {
    const key = setting.join(" ");
    if (!found.has(key)) found.set(key, []);
    return found.get(key) as number[];
  };
  for (const { train, test } of foldsOf(folder)) {
    const lines = fromMatrix(test.X);
    const queries = Array.from({ length: lines.rows / TEST_PAIRS_PER_QUERY }, (_, query) => {
      const pairs = test.groups.flatMap((own, pair) => (own === query ? [pair] : []));
      return { X: pairs.map((pair) => rowOf(lines, pair)), y: pairs.map((pair) => test.y[pair]) };
    });
    /** The mean over the queries. Column 1 is the class `true`. */
    const areaOf = (scores: Dense[]): number =>
      mean(
        scores.map(({ values }, query) =>
          averagePrecision(
            queries[query].y,
            values.filter((_, at) => at % 2 === 1),
          ),
        ),
      );
    const fit = <Model>(estimator: Estimator<Model>): Promise<Model> =>
      estimator.fit(train.X, train.y, { groups: train.groups });

    for (const [name, classifier] of Object.entries(CLASSIFIERS)) {
      const reduced = Object.entries(REDUCERS).map(([label, reducer]) => [label, new Pipeline([reducer, classifier])]);
      for (const [label, estimator] of [["Original", classifier], ...reduced] as [string, Estimator<Classifier>][]) {
        const model = await fit(estimator);
        areas(name, label).push(areaOf(queries.map(({ X }) => fromMatrix(model.predictProba(X)))));
      }
      for (const slices of SLICE_COUNTS) {
        for (const [search, slicing] of Object.entries(SLICINGS)) {
          const model = await fit(new SliceAggregate({ preset: "paper", slices, slicing, classifier }));
          // Each member answers once, and all three ways of joining use those answers.
          const opinions = queries.map(({ X }) =>
            model.members.map((member, at) =>
              fromMatrix(member.predictProba(X.map((row) => model.slices[at].map((column) => row[column])))),
            ),
          );
          const isolated = model.members.map((_, at) => areaOf(opinions.map((own) => own[at])));
          areas(name, slices, search, "isolated").push(mean(isolated));
          areas(name, slices, search, "AP").push(areaOf(opinions.map((own) => average(own))));
          areas(name, slices, search, "PEA").push(areaOf(opinions.map(paretoScores)));
        }
      }
    }
  }
  return areas;
}

function differ(a: number[], b: number[]): boolean {
  return pairedTTest(a, b, 0) < SIGNIFICANCE;
}

function bestOf(settings: number[][]): number[] {
  return settings.reduce((best, own) => (mean(own) > mean(best) ? own : best));
}

function baselineOf(areas: Areas, name: string): number[] {
  return bestOf(REDUCTIONS.map((reduction) => areas(name, reduction)));
}

function tablesOf(areas: Areas): string[] {
  const show = (own: number[]): string => mean(own).toFixed(3);
  const columns = ["Original", ...REDUCTIONS];
  const cells = SEARCHES.flatMap((search) => JOININGS.map((joining) => [search, joining]));
  const rows = NAMES.flatMap((name) =>
    SLICE_COUNTS.map((slices) => {
      const baseline = baselineOf(areas, name);
      const line = cells.map((cell) => areas(name, slices, ...cell));
      const marked = line.map(
        (own) => (differ(own, baseline) ? `**${show(own)}**` : show(own)) + (own === bestOf(line) ? " †" : ""),
      );
      return [`${name} (${show(baseline)})`, String(slices), ...marked];
    }),
  );
  return [
    markdownTable(
      ["Classifier", ...columns],
      NAMES.map((name) => [name, ...columns.map((column) => show(areas(name, column)))]),
    ),
    markdownTable(["Classifier (baseline)", "n", ...cells.map((cell) => cell.join(", "))], rows),
  ];
}

/** Each claim as pairs of settings, of which the paper has the first ahead. */
function claimsOf(areas: Areas): Record<string, number[][][]> {
  const over = (pairs: (name: string, slices: number) => number[][][]): number[][][] =>
    NAMES.flatMap((name) => SLICE_COUNTS.flatMap((slices) => pairs(name, slices)));
  const joined = SEARCHES.flatMap((search) => ["AP", "PEA"].map((joining) => [search, joining]));
  return {
    "Reducing the columns by mRMR, PCA or LDA loses to the original data": NAMES.flatMap((name) =>
      REDUCTIONS.map((reduction) => [areas(name, "Original"), areas(name, reduction)]),
    ),
    "Aggregated slices beat slices in isolation": over((name, n) =>
      joined.map(([search, joining]) => [areas(name, n, search, joining), areas(name, n, search, "isolated")]),
    ),
    "Aggregated slices beat the best reduction": over((name, n) =>
      joined.map((cell) => [areas(name, n, ...cell), baselineOf(areas, name)]),
    ),
    "POS with PEA beats the original data": over((name, n) => [
      [areas(name, n, "POS", "PEA"), areas(name, "Original")],
    ]),
    "More slices do better (6 against 2)": NAMES.flatMap((name) =>
      joined.map((cell) => [areas(name, 6, ...cell), areas(name, 2, ...cell)]),
    ),
    "POS beats AO": over((name, n) =>
      JOININGS.map((joining) => [areas(name, n, "POS", joining), areas(name, n, "AO", joining)]),
    ),
    "PEA beats AP": over((name, n) =>
      SEARCHES.map((search) => [areas(name, n, search, "PEA"), areas(name, n, search, "AP")]),
    ),
  };
}

function verdictOf([claim, pairs]: [string, number[][][]]): string[] {
  const gains = pairs.map(([a, b]) => mean(a) - mean(b));
  const sure = gains.filter((_, at) => differ(pairs[at][0], pairs[at][1]));
  const [ahead, surelyAhead] = [gains, sure].map((list) => list.filter((gain) => gain > 0).length);
  const holds = ahead >= 0.75 * pairs.length && surelyAhead > sure.length - surelyAhead;
  return [
    claim,
    holds ? "holds" : "does not hold",
    `${ahead} of ${pairs.length}`,
    `${surelyAhead}, ${sure.length - surelyAhead}`,
    (mean(gains) > 0 ? "+" : "") + mean(gains).toFixed(3),
  ];
}

/** Reruns the paper's experiment on `folder`/tables/corel1k.npz, and gives the results as Markdown. */
export async function slicePaper(folder: string): Promise<string> {
  const areas = await measure(folder);
  const [baselines, slices] = tablesOf(areas);
  const verdicts = Object.entries(claimsOf(areas)).map(verdictOf);
  verdicts.push([
    "The paper's own figures",
    "cannot be tested here: it does not name its images or descriptors",
    "",
    "",
    "",
  ]);
  return `## The Slice-Aggregate paper

The task is retrieval by example on corel1k: 190 colour and texture descriptors of the Wang photo set (Mitro,
arXiv:1608.03811). ${QUERIES_PER_CLASS} images of each of the ten classes are queries, in five folds, and the others are the gallery.
A training query is paired with ${TRAINING_PAIRS_PER_QUERY} random gallery images, and a test query ranks ${TEST_PAIRS_PER_QUERY}. Each figure is the area under a
query's precision-recall curve, averaged over queries and folds. Chance is about 0.1. The SVM is linear, with balanced
class weights.

### Table 1: baselines

mRMR and PCA keep ${REDUCED_COLUMNS} columns. LDA is direct LDA, which has one axis for two classes; AC and NB cut it into three states.

${baselines}
### Table 2: slices, with the paper preset

As in the paper, a classifier's baseline is its best reduction in table 1, bold marks a difference from it in either
direction (paired t-test over the folds, p < ${SIGNIFICANCE}), and † the best of a line. "Isolated" is the mean over the n slices.

${slices}
### Claims

A claim holds where it is ahead in at least three quarters of its comparisons, and significantly ahead in more of them
than it is significantly behind.

${markdownTable(["Claim", "Verdict", "Ahead in", "Significantly ahead, behind", "Mean gain"], verdicts)}`;
}
