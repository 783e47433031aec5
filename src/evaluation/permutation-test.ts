import { range } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import type { DataWithGaps, Estimator, Label, Labels } from "../data/interfaces.js";
import { encodeLabels, pick, rowsByClass, type Split } from "../data/labels.js";
import { checkOptions, integer, seed as seedRule } from "../data/options.js";
import { DEFAULT_SEED, Random } from "../data/random.js";
import { directionOf } from "../scoring/metric.js";
import { meanScore } from "../scoring/score-split.js";
import {
  type CrossValidateOptions,
  crossValidateRules,
  type Evaluation,
  prepareEvaluation,
  requireEstimator,
} from "./cross-validate.js";

const DEFAULT_PERMUTATIONS = 100;
const MOST_PERMUTATIONS = 1_000_000;
/** Scores this close, beside their size, are one score summed in two orders. */
const ROUNDING = 1e-12;

/** The options of `crossValidate`, and how to shuffle. */
export interface PermutationOptions<L extends Label = Label> extends Omit<CrossValidateOptions<L>, "keepModels"> {
  /** How often to shuffle the labels and cross-validate again. Default 100. */
  permutations?: number;
  /** Of the shuffles. Default 0. */
  seed?: number;
}

/** What `permutationTest` found. */
export interface PermutationTest {
  /** The mean over the splits, as `crossValidate` gives it. */
  readonly score: number;
  /** That score under each shuffle. */
  readonly permuted: number[];
  /** (1 + the shuffles that score as well) / (1 + the shuffles). */
  readonly pValue: number;
}

/** Tests whether a cross-validated score could come from labels that have nothing to do with the rows. */
export async function permutationTest<L extends Label>(
  estimator: Estimator,
  X: DataWithGaps,
  y: Labels<L>,
  options?: PermutationOptions<L>,
): Promise<PermutationTest> {
  requireEstimator(estimator, "The first argument of permutationTest");
  const { keepModels: _, ...shared } = crossValidateRules;
  const rules = { permutations: integer(1, MOST_PERMUTATIONS), seed: seedRule, ...shared };
  const given = checkOptions("permutationTest", options, rules);
  const { permutations = DEFAULT_PERMUTATIONS, seed = DEFAULT_SEED, ...rest } = given;
  const evaluation = await prepareEvaluation({ estimator }, X, y, rest);
  const blocks = exchangeableUnits(evaluation);

  const { context } = evaluation;
  const report = (done: number): void => context.report({ stage: "permutations", done, total: permutations });
  report(0);
  const score = await meanScore(estimator, evaluation, context.child("true labels"));
  const permuted: number[] = [];
  for (let at = 1; at <= permutations; at++) {
    const shuffled = shuffleLabels(evaluation, blocks, new Random(seed, "permutation", at));
    permuted.push(await meanScore(estimator, shuffled, context.child(`permutation ${at}`)));
    report(at);
  }
  const asGood = permuted.filter(
    (other) => directionOf(evaluation.metric) * (other - score) >= -ROUNDING * Math.abs(score),
  ).length;
  return { score, permuted, pValue: (1 + asGood) / (1 + permutations) };
}

/** Units that may take each other's labels. A unit is a list of rows that share one label. */
type Block = readonly (readonly number[])[];

/**
 * Groups with one label each, such as patients, exchange labels whole. In a group with several, such as one patient's
 * tumour and healthy tissue, the rows exchange labels among themselves. Without groups, each row is a group. Numbers differ within nearly any group, so there both happen. */
function exchangeableUnits<L extends Label>({ dataset: { y, classes }, splits, groupOf }: Evaluation<L>): Block[] {
  const used = new Set(splits.flatMap(({ train, test }) => [...train, ...test]));
  const grouping = encodeLabels(groupOf ?? range(y.length));
  const groups = rowsByClass(grouping.classOf, grouping.classes.length)
    .map((rows) => rows.filter((row) => used.has(row)))
    .filter((rows) => rows.length > 0);
  const isPure = (rows: readonly number[]): boolean => rows.every((row) => y[row] === y[rows[0]]);
  // The sides of a single split may be two cohorts, which must stay apart.
  const cohort = new Set(splits.length === 1 ? splits[0].test : []);
  const movesWhole = (rows: readonly number[]): boolean => classes.length === 0 || isPure(rows);
  const whole = [false, true].map((side) => groups.filter((rows) => movesWhole(rows) && cohort.has(rows[0]) === side));
  const blocks = [...whole, ...groups.filter((rows) => !isPure(rows)).map((rows) => rows.map((row) => [row]))];
  if (blocks.some((units) => !isPure(units.flat()))) return blocks;
  throw new EvofeatError(
    "INVALID_LABELS",
    "No shuffle would change the labels. Two classes need rows that can be exchanged.",
  );
}

/**
 * A unit takes another's place in the splits together with its label. The splits so stay stratified: left in place,
 * they would put the shuffled labels at a disadvantage, and make the p-value too small.
 */
function shuffleLabels<L extends Label>(
  evaluation: Evaluation<L>,
  blocks: readonly Block[],
  random: Random,
): Evaluation<L> {
  const sourceOf = range(evaluation.dataset.y.length);
  for (const units of blocks) {
    const held = units.map((rows) => pick(sourceOf, rows));
    for (const [at, source] of random.shuffle(held).entries()) {
      for (const [place, row] of units[at].entries()) sourceOf[row] = source[place % source.length];
    }
  }
  const heirs = rowsByClass(sourceOf, sourceOf.length);
  const move = (rows: readonly number[]): number[] => rows.flatMap((row) => heirs[row]).sort((a, b) => a - b);
  return {
    ...evaluation,
    dataset: { ...evaluation.dataset, y: Array.from(sourceOf, (row) => evaluation.dataset.y[row]) },
    splits: evaluation.splits.map(({ train, test }): Split => ({ train: move(train), test: move(test) })),
  };
}
