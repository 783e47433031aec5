import { FitContext } from "../data/context.js";
import { EvofeatError } from "../data/errors.js";
import { BaseEstimator } from "../data/estimator.js";
import { fitNested } from "../data/fit.js";
import type { Estimator, RunOptions } from "../data/interfaces.js";
import { DEFAULT_SEED } from "../data/random.js";
import { baselineOf, neverPredictedNote, sideOfBaseline } from "../evaluation/baseline.js";
import type { Compared, Comparison } from "../evaluation/compare.js";
import { inRankOrder } from "../evaluation/compare.js";
import type { MetricName } from "../scoring/metric.js";
import { isOfOneClass } from "../scoring/metric.js";
import { orderOf } from "./column-order.js";
import { describeChoicesOf } from "./describe-choices.js";
import { describeColumns, type Fitted, isTestable } from "./describe-columns.js";
import { describeMethod } from "./describe-method.js";
import { describeModel } from "./describe-model.js";
import { findBands } from "./describe-regressor.js";
import { fitMap } from "./feature-map.js";
import { headlineOf } from "./headline.js";
import type { Inspected } from "./inspect.js";
import { describeProcedure } from "./provenance.js";
import type { Design, FeatureMap, Report, ReportBand, Scores } from "./report.js";
import { describeSeries } from "./series.js";
import { groupsOf, type ReportData, readable, type Subject, subjectOf } from "./subject.js";

export type { ReportData };

const METRICS: Readonly<Record<MetricName, string>> = {
  accuracy: "Accuracy",
  balancedAccuracy: "Balanced accuracy",
  averagePrecision: "Average precision",
  rocAuc: "ROC AUC",
  rmse: "RMSE",
  mae: "MAE",
  r2: "R²",
};
/** Where the comparison kept no models, so many splits are fitted again to see how stable a choice of columns is. */
const MOST_REFITS = 5;
/** From this ratio of the largest class to the smallest, accuracy can hide the small one. */
const UNBALANCED = 2;

export interface ReportOptions extends Pick<RunOptions, "onProgress" | "signal" | "workers"> {
  readonly title: string;
  /** What `compare` was given. */
  readonly estimators: Readonly<Record<string, Estimator>>;
  readonly metric?: MetricName;
  /** Of the splits, and of the map's search. */
  readonly seed?: number;
  readonly design?: Design;
  /** What the check before any score found. */
  readonly leaks?: readonly string[];
  /** By method. */
  readonly permutations?: Readonly<Record<string, { readonly pValue: number; readonly permuted: readonly number[] }>>;
}

/** Gathers what the page shows. It fits least where `compare` was given `keepModels`. */
export async function buildReport(data: ReportData, comparison: Comparison, options: ReportOptions): Promise<Report> {
  const {
    title,
    estimators,
    design,
    seed = DEFAULT_SEED,
    leaks,
    metric = data.numbers ? "rmse" : "accuracy",
  } = options;
  const subject = subjectOf(data);
  const context = new FitContext(options, ["report"]);
  const ranked = inRankOrder(comparison, metric);
  const splits = ranked[0].folds;
  const rows = design?.kind === "cohort" ? splits[0].train : [...subject.classOf.keys()];
  const scores = describeScores(ranked, subject, { ...options, metric }, data);
  const notes = ranked.flatMap(notesOn);

  const fitted: Fitted[] = [];
  for (const method of ranked) {
    fitted.push(await modelsOf(method, estimators[method.name], subject, rows, context.child(method.name)));
  }
  const described = fitted.flatMap(({ name, models }) =>
    models.slice(0, 1).map((model) => describeModel(name, model, subject)),
  );
  const columns = isTestable(subject, rows)
    ? await describeColumns(fitted, subject, { rows, splits }, context)
    : { rankings: [], spectra: null };

  let [map, bands]: [FeatureMap | null, ReportBand[]] = [null, []];
  try {
    if (subject.targets === null) {
      const found = await fitMap(subject, splits[0], seed, context.child("map"));
      map = found.map;
      described.push(describeModel("the map", found.model, subject));
    } else if (columns.spectra) bands = await findBands(subject, rows, seed, context.child("bands"));
  } catch (error) {
    if (!(error instanceof EvofeatError) || error.code === "ABORTED") throw error;
    notes.push(
      subject.targets
        ? `No bands are drawn. ${error.message}`
        : error.option === "components"
          ? "There is no map, since the training rows do not have two directions to draw."
          : `There is no map, since DEFE could not be fitted. ${error.message}`,
    );
  }

  return {
    title: readable(title),
    ...describeProcedure(data, subject, { estimators, splits, design, seed, leaks }, scores),
    ...scores,
    headline: headlineOf(scores),
    leaks: leaks?.map(readable) ?? [],
    notes: notes.map(readable),
    choices: describeChoicesOf(ranked),
    ...columns,
    bands,
    series: describeSeries(subject, rows),
    map,
    searches: described.flatMap(({ searches }) => searches),
    slicings: described.flatMap(({ slicings }) => slicings),
    bases: described.flatMap(({ bases }) => bases),
  };
}

function describeScores(
  ranked: readonly Compared[],
  subject: Subject,
  { metric, permutations = {} }: ReportOptions & { metric: MetricName },
  data: ReportData,
): Scores {
  const [best] = ranked;
  const { label, score } = baselineOf(metric, best);
  const sizes = subject.counts.toSorted();
  const ofClass = isOfOneClass(metric, best) ? ` for “${best.positive}”` : "";
  const sorted = subject.targets?.toSorted();
  const name = readable(data.roles?.find(({ role }) => role === "target")?.name || "the target");
  return {
    target: sorted ? { name, low: sorted[0], high: sorted[sorted.length - 1] } : null,
    metricName: metric,
    classes: subject.classes.map(readable),
    classSizes: Array.from(subject.counts),
    splits: best.folds.length,
    tested: { rows: new Set(best.rows).size, answers: best.rows.length },
    metric: readable(METRICS[metric] + ofClass),
    baseline: { answer: sorted ? "the mean" : `“${readable(label)}”`, score },
    unbalanced:
      metric === "accuracy" && new Set(best.truth).size > 1 && sizes[sizes.length - 1] >= UNBALANCED * sizes[0],
    methods: ranked.map((method) => {
      const test = Object.hasOwn(permutations, method.name) ? permutations[method.name] : null;
      return {
        ...describeMethod(method, subject),
        side: sideOfBaseline(metric, method.pooled, score),
        permutation: test && { pValue: test.pValue, count: test.permuted.length },
      };
    }),
  };
}

function notesOn(method: Compared): string[] {
  // Splits give the same warning with different counts in it.
  const kinds = new Map(method.warnings.map((warning) => [warning.replace(/\d+/g, ""), warning]));
  const unanswered = neverPredictedNote(method.name, method);
  return [...(unanswered ? [unanswered] : []), ...[...kinds.values()].map((warning) => `${method.name}: ${warning}`)];
}

/** The splits' models as the comparison kept them, or else fitted again, and only as many as the report can use. */
async function modelsOf(
  { name, models: kept, folds }: Compared,
  estimator: Estimator,
  subject: Subject,
  rows: readonly number[],
  context: FitContext,
): Promise<Fitted> {
  const fit = (some: readonly number[]): Promise<Inspected> => {
    const labels = some.map((row) => subject.y[row]);
    const run = { groups: groupsOf(subject, some), imageSize: subject.imageSize ?? undefined, series: subject.series };
    return fitNested(estimator, subject.view.selectRows(some), labels, context, run);
  };
  const models: Inspected[] = [...(kept ?? [])];
  if (kept === null && estimator instanceof BaseEstimator) {
    models.push(await fit(folds[0].train));
    const ranksColumns = subject.imageSize === null && orderOf(models[0], subject) !== null;
    for (const { train } of ranksColumns ? folds.slice(1, MOST_REFITS) : []) models.push(await fit(train));
  }
  return { name: readable(name), models, fitWhole: async () => (rows === folds[0].train ? models[0] : fit(rows)) };
}
