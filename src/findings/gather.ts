// Works out the findings of a comparison, once.

import { FitContext } from "../data/context.js";
import { sum } from "../data/dense.js";
import { BaseEstimator } from "../data/estimator.js";
import { fitNested } from "../data/fit.js";
import type { Estimator, Label, RunOptions } from "../data/interfaces.js";
import { countClasses, encodeLabels, pick } from "../data/labels.js";
import { DEFAULT_SEED } from "../data/random.js";
import { baselineOf, neverPredicted, sideOfBaseline } from "../evaluation/baseline.js";
import { classificationReport } from "../evaluation/classification-report.js";
import type { Compared } from "../evaluation/compare.js";
import { testAgainst } from "../evaluation/compare.js";
import type { PermutationTest } from "../evaluation/permutation-test.js";
import type { MetricName } from "../scoring/metric.js";
import { directionOf, isOfOneClass } from "../scoring/metric.js";
import { describeChoicesOf } from "./describe-choices.js";
import type { Fitted } from "./describe-columns.js";
import { rankingOf } from "./describe-columns.js";
import { describeMethod } from "./describe-method.js";
import { describeFigures, type FigureStudy } from "./figures/describe-figures.js";
import { Album } from "./figures/pictures.js";
import type { Design, MethodRecord, Scores, WholeFindings } from "./findings.js";
import { headlineOf } from "./headline.js";
import { describeProcedure } from "./provenance.js";
import { scoreText } from "./score-words.js";
import type { StudyData, Subject } from "./subject.js";
import { groupsOf, readable, subjectOf } from "./subject.js";
import { warningsOf } from "./warnings.js";

const METRICS: Readonly<Record<MetricName, string>> = {
  accuracy: "Accuracy",
  balancedAccuracy: "Balanced accuracy",
  averagePrecision: "Average precision",
  rocAuc: "ROC AUC",
  rmse: "RMSE",
  mae: "MAE",
  r2: "R²",
};

/** So many splits show how stable a ranking of columns is. They are fitted again where the comparison kept no models. */
const MOST_RANKED_SPLITS = 5;
/** From this ratio of the largest class to the smallest, accuracy can hide the small one. */
const UNBALANCED = 2;
/** A split that tests fewer rows or groups scores little but 0 or 100%, and the deviation of such scores misleads. */
const LEAST_UNITS_FOR_DEVIATION = 3;

export interface GatherOptions extends Pick<RunOptions, "onProgress" | "signal" | "workers"> {
  readonly title: string;
  /** What was compared. */
  readonly estimators: Readonly<Record<string, Estimator>>;
  readonly metric?: MetricName;
  /** Of the splits, and of the map's search. */
  readonly seed?: number;
  readonly design?: Design;
  /** What the check before any score found. */
  readonly leaks?: readonly string[];
  /** Why some methods have no results. */
  readonly failures?: readonly string[];
  /** By method. */
  readonly permutations?: ReadonlyMap<string, PermutationTest>;
  /** Whether to work out what only plots show, and the columns of every method. Default true. */
  readonly isDrawn?: boolean;
  /** Whether to keep all of the best method's columns. */
  readonly keepsAllColumns?: boolean;
  /** Puts a method's warning in the host's own terms. */
  reword?(warning: string, method: string): string;
}

/** It fits least where the comparison kept its models. */
export async function gatherFindings(
  data: StudyData,
  compared: readonly Compared[],
  options: GatherOptions,
): Promise<WholeFindings> {
  const {
    title,
    estimators,
    design,
    seed = DEFAULT_SEED,
    leaks,
    failures = [],
    isDrawn = true,
    metric = data.numbers ? "rmse" : "accuracy",
  } = options;
  const subject = subjectOf(data);
  const context = new FitContext(options, ["report"]);
  const ranked = inRankOrder(compared, metric);
  const splits = ranked[0].folds;
  const rows = design?.kind === "cohort" ? splits[0].train : [...subject.classOf.keys()];
  const album = isDrawn && subject.imageSize ? new Album(subject) : null;
  const scores = describeScores(ranked, subject, { ...options, metric }, data, album);

  const wantsColumns = isDrawn || subject.imageSize === null || options.keepsAllColumns;
  const study = { subject, rows, splits, seed, context };
  const fitted = [];
  for (const method of ranked.slice(0, isDrawn ? undefined : Number(wantsColumns))) {
    fitted.push(await modelsOf(method, estimators[method.name], study, { isDrawn, isBest: method === ranked[0] }));
  }
  const figures = await describeFigures(
    isDrawn ? fitted.flatMap(({ name, bySplit }) => bySplit.slice(0, 1).map(({ model }) => ({ name, model }))) : null,
    study,
  );
  const rankings = fitted.flatMap(({ name, whole, bySplit }) =>
    whole === undefined
      ? []
      : rankingOf(name, whole, subject, {
          bySplit: subject.imageSize ? [] : bySplit,
          isDrawn,
          isCurves: figures.spectra !== null,
          isWhole: whole.rows === rows,
        }),
  );
  const trained = new Map(splits[0].train.toReversed().map((row) => [subject.classOf[row], row]));
  const confused = new Set(
    scores.methods.flatMap(({ mistakes }) => mistakes?.shown.map(({ predicted }) => predicted) ?? []),
  );
  const examples = album
    ? subject.classes.map((_, own) =>
        confused.has(own) && trained.has(own) ? album.placeOf(trained.get(own) as number) : null,
      )
    : [];
  return {
    title: readable(title),
    ...describeProcedure(data, subject, { estimators, splits, design, seed, leaks }, scores),
    ...scores,
    ...figures,
    headline: headlineOf(scores),
    leaks: leaks?.map(readable) ?? [],
    notes: [
      ...failures,
      ...scores.methods.flatMap(({ name, warnings }) => warnings.map((warning) => `${name}: ${warning}`)),
      ...figures.notes,
    ].map(readable),
    choices: describeChoicesOf(ranked),
    rankings: rankings.map(({ ranking }) => ranking),
    pictures: album?.pictures ?? [],
    examples,
    record: {
      ...recordOf(data, compared, ranked, subject, { ...options, metric, seed }),
      allColumns: options.keepsAllColumns ? (rankings[0]?.all() ?? null) : null,
    },
  };
}

/** By the score over all held-out rows, which is the one that is shown, each with its test against the first. */
function inRankOrder(compared: readonly Compared[], metric: MetricName): Compared[] {
  const ranked = compared.toSorted((a, b) => directionOf(metric) * (b.pooled.score - a.pooled.score));
  return testAgainst(0, ranked, metric).map((pValue, at) => ({ ...ranked[at], pValue }));
}

function describeScores(
  ranked: readonly Compared[],
  subject: Subject,
  { metric, permutations, design, reword }: GatherOptions & { metric: MetricName },
  data: StudyData,
  album: Album | null,
): Scores {
  const [best] = ranked;
  const { label, score } = baselineOf(metric, best);
  const sizes = subject.counts.toSorted();
  const ofClass = isOfOneClass(metric, best) ? ` for “${best.positive}”` : "";
  const sorted = subject.targets?.toSorted();
  const name = readable(data.roles?.find(({ role }) => role === "target")?.name || "the target");
  const units = best.folds.map(({ test }) => new Set(test.map((row) => subject.groups?.[row] ?? row)).size);
  const cohort = design?.kind === "cohort" ? subject.view.selectRows(best.folds[0].test) : null;
  return {
    target: sorted ? { name, low: sorted[0], high: sorted[sorted.length - 1] } : null,
    metricName: metric,
    classes: subject.classes.map(readable),
    classSizes: Array.from(
      cohort ? countClasses(pick(subject.classOf, best.folds[0].train), sizes.length) : subject.counts,
    ),
    splits: best.folds.length,
    tested: { rows: new Set(best.rows).size, answers: best.rows.length },
    metric: readable(METRICS[metric] + ofClass),
    baseline: { answer: sorted ? "the mean" : `“${readable(label)}”`, score },
    showsDeviation: units.length > 1 && sum(units) >= LEAST_UNITS_FOR_DEVIATION * units.length,
    unbalanced:
      metric === "accuracy" && new Set(best.truth).size > 1 && sizes[sizes.length - 1] >= UNBALANCED * sizes[0],
    methods: ranked.map((method) => {
      const test = permutations?.get(method.name);
      return {
        ...describeMethod(method, subject, metric, album),
        isFirst: scoreText(metric, method.pooled.score) === scoreText(metric, best.pooled.score),
        side: sideOfBaseline(metric, method.pooled, score),
        permutation: test ? { pValue: test.pValue, count: test.permuted.length } : null,
        warnings: warningsOf(method, cohort).map((warning) => readable(reword?.(warning, method.name) ?? warning)),
      };
    }),
  };
}

function recordOf(
  data: StudyData,
  compared: readonly Compared[],
  ranked: readonly Compared[],
  { view, groups }: Subject,
  options: GatherOptions & { metric: MetricName; seed: number },
): Omit<WholeFindings["record"], "allColumns"> {
  const { labelSource, missing, notes, ids, idHeading = "id", roles, numbers } = data;
  const { metric, design, seed, estimators, permutations } = options;
  const [best] = ranked;
  const group = roles?.find(({ role }) => role === "group");
  return {
    data: { rows: view.rows, columns: view.columns, classes: best.classes, labelSource, missing, notes, ids },
    idHeading: ids ? idHeading : null,
    trainedClasses:
      numbers || design?.kind !== "cohort"
        ? best.classes
        : encodeLabels(best.folds[0].train.map((row) => data.y[row])).classes,
    design,
    seed,
    groups: groups && {
      column: group && String(group.name ?? group.position),
      count: new Set(Array.from(groups)).size,
      ofRow: Array.from(groups),
    },
    positive: isOfOneClass(metric, best) ? (best.positive as Label) : null,
    baseline: baselineOf(metric, best),
    methods: compared.map(
      (method): MethodRecord => ({
        name: method.name,
        place: ranked.findIndex(({ name }) => name === method.name),
        estimator: estimators[method.name],
        permutationTest: permutations?.get(method.name) ?? null,
        classificationReport: numbers ? null : classificationReport(method.truth, method.predictions),
        neverPredicted: neverPredicted(method),
        splits: method.folds.map(({ test, truth, predictions, intervals, choices, probabilities }) => ({
          test,
          truth,
          predictions,
          intervals,
          choices,
          probabilities: probabilities?.to2DArray() ?? null,
        })),
      }),
    ),
  };
}

/** A method's models of the first splits, and the one whose columns are ranked. A user's own estimator is not fitted again. */
async function modelsOf(
  { name, models: kept, folds }: Compared,
  estimator: Estimator,
  { subject, rows, context }: FigureStudy,
  { isDrawn, isBest }: { isDrawn: boolean; isBest: boolean },
): Promise<{ name: string; whole: Fitted | undefined; bySplit: Fitted[] }> {
  const fit = async (some: readonly number[], known: object | undefined): Promise<Fitted> => {
    const run = {
      groups: groupsOf(subject, some),
      imageSize: subject.imageSize ?? undefined,
      series: subject.series,
      standalone: true,
    };
    return {
      rows: some,
      model:
        known ??
        (await fitNested(
          estimator,
          subject.view.selectRows(some),
          some.map((row) => subject.y[row]),
          context.child(name),
          run,
        )),
    };
  };
  const bySplit: Fitted[] = [];
  if (!(estimator instanceof BaseEstimator)) return { name: readable(name), whole: undefined, bySplit };
  const isCohort = rows === folds[0].train;
  for (const [at, { train }] of folds
    .slice(0, isCohort || subject.imageSize ? 1 : isDrawn ? MOST_RANKED_SPLITS : 0)
    .entries())
    bySplit.push(await fit(train, kept?.[at]));
  // Pictures have no table of columns to be held to a model of all rows, so only the best method's costs a further fit.
  return {
    name: readable(name),
    bySplit,
    whole: isCohort || (subject.imageSize && !isBest) ? bySplit[0] : await fit(rows, undefined),
  };
}
