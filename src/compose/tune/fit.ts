import { EvofeatError, show } from "../../data/errors.js";
import { BaseEstimator } from "../../data/estimator.js";
import { factsOf, fitNested, type Training } from "../../data/fit.js";
import type { DataWithGaps, Estimator, Label, Labels, RunOptions } from "../../data/interfaces.js";
import type { Split } from "../../data/labels.js";
import { numbersOf } from "../../data/measured.js";
import {
  autoOr,
  checkOptions,
  either,
  estimator,
  integer,
  oneOf,
  type Rule,
  type Rules,
  seed,
} from "../../data/options.js";
import { DEFAULT_SEED } from "../../data/random.js";
import { groupsToPass, labelsOf } from "../../data/table.js";
import { innerFolds } from "../../held-out/folds.js";
import { BaseModel } from "../../models/base-model.js";
import { finishFit } from "../../models/finish-fit.js";
import { bestOf, type Metric, metricFor, metricRule, needsVariety } from "../../scoring/metric.js";
import { labelRule } from "../../scoring/ranking-metrics.js";
import { beginScoring, datasetOf, meanScore, requirePositive } from "../../scoring/score-split.js";
import { defaultFoldCount } from "../../scoring/splits.js";
import type { Forwarded } from "../wrapper-model.js";
import { TuneModel } from "./model.js";

type Estimators = Readonly<Record<string, Estimator>>;

/** How `Tune` judges its candidates. */
export interface TuneOptions {
  /** What the candidates are scored by. Default "accuracy", or "rmse" for regressors. */
  metric?: Metric;
  /** The class that "averagePrecision" and "rocAuc" score. Null, the default, is the rarer of two. */
  positive?: Label | null;
  /** Inner stratified folds, which keep `groups` whole. "auto" is 5, or fewer where the classes are too small. */
  folds?: number | "auto";
  /** Of the inner folds. */
  seed?: number;
}

type AllOptions<Named extends Estimators = Estimators> = TuneOptions & { readonly candidates: Named };
type Resolved = Required<AllOptions>;
type WinnerOf<Named extends Estimators> = Awaited<ReturnType<Named[keyof Named]["fit"]>>;

/** The members that a tuned model passes on unchanged: those of the winner that have nothing to do with labels. */
type Others<Winner> = Omit<Winner, keyof TuneModel | keyof Forwarded<Winner, Label>>;

/** A tuned model has the members that all its candidates' models have. */
export type FittedTune<Named extends Estimators, L extends Label> = Forwarded<
  WinnerOf<Named>,
  L,
  TuneModel<Resolved, WinnerOf<Named>> & Others<WinnerOf<Named>>
>;

const candidatesRule: Rule = {
  expected: "estimators by name, such as { soft: new SVM({ C: 0.1 }), hard: new SVM({ C: 10 }) }",
  accepts: (value) => {
    const all = typeof value === "object" && !Array.isArray(value) ? Object.values(value ?? {}) : [];
    return all.length > 0 && all.every(estimator.accepts);
  },
};

export const tuneRules: Rules<AllOptions> = {
  candidates: candidatesRule,
  metric: metricRule,
  positive: either(labelRule, oneOf(null)),
  folds: autoOr(integer(2)),
  seed,
};

/**
 * Chooses among estimators by cross-validation on the training rows, and fits the winner on them all. As the choice is
 * part of the fit, `crossValidate` scores it on rows that took no part in it. The first of equals wins, so list the
 * simplest first. A candidate that fails on the inner folds is left out, with a warning.
 */
export class Tune<const Named extends Estimators = Estimators> extends BaseEstimator<Resolved> {
  constructor(candidates: Named | AllOptions<Named>, options?: TuneOptions) {
    const isWhole = candidatesRule.accepts(candidates?.candidates) && !estimator.accepts(candidates.candidates);
    const { candidates: _, ...optionRules } = tuneRules;
    const first = isWhole ? candidates : { candidates: candidates ?? null };
    const given = {
      ...checkOptions("Tune", first as AllOptions, tuneRules),
      ...checkOptions("Tune", options, optionRules),
    };
    const { positive = null, folds = "auto", seed = DEFAULT_SEED } = given;
    const { metric } = metricOf(given);
    super("tune", {
      candidates: Object.freeze({ ...given.candidates }),
      metric,
      folds,
      seed,
      positive,
    });
  }

  override get readsNumbers(): boolean {
    return metricOf(this.options).isOfNumbers;
  }

  /** @internal */
  override get readsClasses(): boolean {
    return Object.values(this.options.candidates).some((own) => own instanceof BaseEstimator && own.readsClasses);
  }

  /** Scores the candidates on the same inner folds, and fits the best on all the rows. */
  async fit<L extends Label>(X: DataWithGaps, y: Labels<L>, run?: RunOptions): Promise<FittedTune<Named, L>> {
    const training = await beginScoring(X, y, run, this.readsNumbers);
    const { candidates, metric } = this.options;
    const positive = this.options.positive ?? undefined;
    const { view, context, warnings } = training;
    const dataset = datasetOf(training, y, run);
    requirePositive(positive, dataset.classes);
    const { folds, splits } = innerSplits(training, this.options);
    const names = Object.keys(candidates);

    const scores = new Map<string, number>();
    const failures: EvofeatError[] = [];
    for (const [done, name] of (splits.length > 0 ? names : []).entries()) {
      context.report({ stage: "candidates", done, total: names.length });
      try {
        scores.set(name, await meanScore(candidates[name], { dataset, splits, metric, positive }, context.child(name)));
      } catch (cause) {
        if (!(cause instanceof EvofeatError) || cause.code === "ABORTED") throw cause;
        failures.push(new EvofeatError(cause.code, `${name}: ${cause.message}`, { cause, option: cause.option }));
      }
    }
    if (failures.length === names.length) throw failures[0];
    warnings.push(
      ...failures.map(({ message }) => `Tune left out a candidate that failed on its inner folds. ${message}`),
    );
    if (splits.length === 0) {
      warnings.push(
        `There are too few rows or groups for inner folds, so Tune took its first candidate, ${show(names[0])}.`,
      );
    }
    context.report({ stage: "candidates", done: names.length, total: names.length });

    const best = [...scores.keys()][bestOf(metric, [...scores.values()].map(withoutRounding))] ?? names[0];
    const model = await fitNested(candidates[best], view, y, context.child("winner"), {
      ...dataset.run,
      groups: groupsToPass(training, run),
      labelsOnly: training.labelsOnly,
    });
    if (!("predict" in Object(model))) {
      throw new EvofeatError(
        "INVALID_OPTION",
        `${best} has no predict. Tune chooses among classifiers, or among regressors.`,
        {
          option: "candidates",
        },
      );
    }
    if (model instanceof BaseModel) warnings.push(...model.warnings);
    const facts = factsOf(training, { ...this.options, folds });
    const tuned = new TuneModel(facts, { best, scores: Object.fromEntries(scores), model });
    return (await finishFit(training, tuned)) as FittedTune<Named, L>;
  }
}

function metricOf({ candidates = {}, metric }: Partial<AllOptions>): ReturnType<typeof metricFor<Label>> {
  return metricFor(metric, Object.values(candidates), (at) => `The candidate ${show(Object.keys(candidates)[at])}`);
}

/** The folds that can be scored. A tiny class can leave a fold with one class to test. */
function innerSplits(training: Training, options: Resolved): { folds: number; splits: Split[] } {
  const { target, groupOf, warnings } = training;
  const y = labelsOf(training);
  const units = groupOf === null ? y.length : new Set(groupOf).size;
  const wanted = options.folds === "auto" ? defaultFoldCount(target, groupOf) : options.folds;
  const folds = Math.max(2, Math.min(wanted, units));
  const isMixed = (rows: readonly number[]): boolean => rows.some((row) => y[row] !== y[rows[0]]);
  const splits = (innerFolds(training, { seed: options.seed, count: folds })?.folds ?? [])
    .map(({ rows, test }) => ({ train: Array.from(rows.slice().sort()), test: Array.from(test) }))
    .filter(({ test }) => isMixed(test) || !needsVariety(options.metric));
  if (splits.length > 0 && splits.length < wanted) {
    warnings.push(
      `Tune chose by ${splits.length} of its ${wanted} inner folds: ${numbersOf(target) ? "the others test one value only" : "the classes are too small to fill the others"}.`,
    );
  }
  return { folds, splits };
}

/** Equal scores that were summed in different orders must tie, so that the first candidate wins. */
function withoutRounding(score: number): number {
  return Number(score.toPrecision(12));
}
