import { sum } from "../data/dense.js";
import { EvofeatError, show } from "../data/errors.js";
import type { DataWithGaps, Estimator, Label, Labels } from "../data/interfaces.js";
import { checkOptions, estimator, oneOf } from "../data/options.js";
import { bestOf, type Metric, scoresToTest } from "../scoring/metric.js";
import {
  type CrossValidateOptions,
  type CrossValidation,
  crossValidateRules,
  prepareEvaluation,
  requireEstimator,
  runEvaluation,
} from "./cross-validate.js";
import { pairedTTest } from "./significance.js";

/** The options of `crossValidate`, and the test between methods. */
export interface CompareOptions<L extends Label = Label> extends CrossValidateOptions<L> {
  /** "corrected", the default, allows for the overlap of training sets. "plain" does not, and finds too much. */
  test?: "corrected" | "plain";
}

/** One method's cross-validation, with its test against the best. */
export interface Compared<L extends Label = Label> extends CrossValidation<L> {
  /** Its key among the estimators. */
  readonly name: string;
  /**
   * Two-sided, from a paired t-test against the best. Null for the best itself, and with only one split. It is not
   * adjusted for the number of methods.
   */
  readonly pValue: number | null;
}

/** What `compare` found. */
export interface Comparison<L extends Label = Label> {
  /** The name with the best mean; the first of equals. */
  readonly best: string;
  /** In the order given. */
  readonly methods: Compared<L>[];
}

/** Cross-validates each estimator on the same splits, and tests each against the best. */
export async function compare<L extends Label>(
  estimators: Readonly<Record<string, Estimator>>,
  X: DataWithGaps,
  y: Labels<L>,
  options?: CompareOptions<L>,
): Promise<Comparison<L>> {
  const entries = typeof estimators === "object" ? Object.entries(estimators ?? {}) : [];
  if (entries.length === 0 || estimator.accepts(estimators)) {
    throw new EvofeatError(
      "INVALID_OPTION",
      "compare was given no named estimators. Pass an object such as { svm: new SVM(), befe: new BEFE() }.",
    );
  }
  for (const [name, value] of entries) requireEstimator(value, `The method ${show(name)}`);
  const rules = { test: oneOf("corrected", "plain"), ...crossValidateRules };
  const { test = "corrected", ...rest } = checkOptions("compare", options, rules);
  const evaluation = await prepareEvaluation(estimators, X, y, rest);

  const results: CrossValidation<L>[] = [];
  for (const [name, method] of entries) {
    try {
      results.push(await runEvaluation(method, evaluation, evaluation.context.child(name)));
    } catch (cause) {
      if (!(cause instanceof EvofeatError) || cause.code === "ABORTED") throw cause;
      throw new EvofeatError(cause.code, `${name}: ${cause.message}`, { cause, option: cause.option });
    }
  }

  const best = bestOf(
    evaluation.metric,
    results.map(({ mean }) => mean),
  );
  const pValues = testAgainst(best, results, evaluation.metric, test);
  return {
    best: entries[best][0],
    methods: results.map((result, at) => Object.assign(result, { name: entries[at][0], pValue: pValues[at] })),
  };
}

/** Each result's p-value against the one at `best`. They are of the same splits. */
export function testAgainst<L extends Label>(
  best: number,
  results: readonly CrossValidation<L>[],
  metric: Metric<L>,
  test: CompareOptions["test"] = "corrected",
): (number | null)[] {
  const { folds } = results[best];
  const size = (side: "train" | "test"): number => sum(folds.map((split) => split[side].length));
  const overlap = test === "plain" ? 0 : size("test") / size("train");
  const scores = results.map((result) => scoresToTest(metric, result.folds, result.scores));
  return scores.map((own, at) => (at === best || folds.length < 2 ? null : pairedTTest(own, scores[best], overlap)));
}
