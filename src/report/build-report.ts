import { FitContext } from "../core/context.js";
import { EvofeatError } from "../core/errors.js";
import { BaseEstimator } from "../core/estimator.js";
import { fitNested } from "../core/fit.js";
import type { Split } from "../core/folds.js";
import type { Classifier, Data, Estimator, Labels, RunOptions, Transformer } from "../core/interfaces.js";
import { encodeLabels, pick } from "../core/labels.js";
import { Random } from "../core/random.js";
import { toView } from "../core/to-view.js";
import type { Comparison } from "../evaluation/compare.js";
import { accuracy } from "../evaluation/label-metrics.js";
import { DEFE, Impute, Pipeline } from "../index.js";
import { describeMethod } from "./describe-method.js";
import { describeModel } from "./describe-model.js";
import type { Size } from "./pictures.js";
import type { Design, FeatureMap, Report } from "./report.js";
import { inReadingOrder, readable, rounded, type Subject } from "./subject.js";

/** More would hide each other, and be slow to draw. */
const MOST_POINTS = 1500;
const METRICS: Readonly<Record<string, string>> = {
  accuracy: "Accuracy",
  balancedAccuracy: "Balanced accuracy",
  averagePrecision: "Average precision",
  rocAuc: "ROC AUC",
};
/** Methods whose models have nothing to draw, so that fitting them again would be wasted. */
const OPAQUE = ["nearest-mean", "naive-bayes", "svm", "associative"];

export interface ReportData {
  readonly X: Data;
  readonly y: Labels;
  readonly featureNames?: readonly string[] | null;
  readonly ids?: Labels | null;
  readonly groups?: Labels | null;
  readonly imageSize?: Size | null;
}

export interface ReportOptions extends Pick<RunOptions, "onProgress" | "signal" | "workers"> {
  readonly title: string;
  /** What `compare` was given. */
  readonly estimators: Readonly<Record<string, Estimator>>;
  readonly metric?: string;
  /** Of the map's search. */
  readonly seed?: number;
  readonly design?: Design;
  /** What the check before any score found. */
  readonly leaks?: readonly string[];
  /** By method. */
  readonly permutations?: Readonly<Record<string, { readonly pValue: number; readonly permuted: readonly number[] }>>;
}

/** Gathers what the page shows. Models and the map are fitted on the first split's training rows alone. */
export async function buildReport(data: ReportData, comparison: Comparison, options: ReportOptions): Promise<Report> {
  const { title, estimators, metric = "accuracy", seed, ...run } = options;
  const { y, featureNames, ids, groups } = data;
  const view = toView(data.X, { missing: true });
  const subject: Subject = {
    ...inReadingOrder(encodeLabels(y, view.rows)),
    view,
    imageSize: data.imageSize ?? null,
    rowName: (row) => readable(ids?.[row] ?? `row ${row + 1}`),
    columnName: (column) => readable(featureNames?.[column] ?? column + 1),
  };
  const ranked = comparison.methods.toSorted((a, b) => b.mean - a.mean);
  const { folds } = ranked[0];
  const { train } = folds[0];
  const context = new FitContext(run, ["report"]);
  const fit = <Model>(name: string, estimator: Estimator<Model>, labels: Labels): Promise<Model> =>
    fitNested(estimator, view.selectRows(train), labels, context.child(name), {
      groups: groups ? train.map((row) => groups[row]) : undefined,
    });

  const described = [];
  for (const { name } of ranked) {
    const estimator = estimators[name];
    if (!(estimator instanceof BaseEstimator) || OPAQUE.includes(estimator.method)) continue;
    const labels = train.map((row) => y[row]);
    described.push(describeModel(readable(name), await fit(name, estimator, labels), subject));
  }

  const notes = ranked.flatMap(({ name, warnings }) => {
    // Splits give the same warning with different counts in it.
    const kinds = new Map(warnings.map((warning) => [warning.replace(/\d+/g, ""), warning]));
    return [...kinds.values()].map((warning) => `${name}: ${warning}`);
  });
  let map = null;
  try {
    const defe = new DEFE({ components: 2, seed });
    const estimator: Estimator = view.complete ? defe : new Pipeline([new Impute(), defe]);
    const model = (await fit("map", estimator, pick(subject.classOf, train))) as Classifier & Transformer;
    map = drawMap(model, folds[0], subject);
    described.push(describeModel("the map", model as object, subject));
  } catch (error) {
    if (!(error instanceof EvofeatError) || error.code === "ABORTED") throw error;
    // The advice that follows the first sentence is about options that the reader did not set.
    notes.push(`There is no map, since DEFE could not find two features: ${error.message.replace(/\. .*/, ".")}`);
  }

  return {
    title: readable(title),
    rows: view.rows,
    columns: view.columns,
    classes: subject.classes.map(readable),
    splits: folds.length,
    metric: METRICS[metric] ?? metric,
    methods: ranked.map((method) => describeMethod(method, subject)),
    map,
    searches: described.flatMap(({ searches }) => searches),
    slicings: described.flatMap(({ slicings }) => slicings),
    bases: described.flatMap(({ bases }) => bases),
    notes,
  };
}

function drawMap(model: Classifier & Transformer, { test }: Split, subject: Subject): FeatureMap {
  const rows = subject.view.selectRows(test);
  const features = model.transform(rows);
  const drawn = new Random(1, "map").shuffle([...test.keys()]).slice(0, MOST_POINTS);
  return {
    heldOut: test.length,
    accuracy: accuracy(pick(subject.classOf, test), model.predict(rows) as number[]),
    points: drawn.map((at) => {
      const [x, y] = features.getRow(at).map(rounded);
      return { name: subject.rowName(test[at]), actual: subject.classOf[test[at]], x, y };
    }),
  };
}
