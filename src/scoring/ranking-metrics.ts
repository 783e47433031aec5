import { isList, range, sum } from "../data/dense.js";
import { counted, EvofeatError, show } from "../data/errors.js";
import type { Data, Label, Labels } from "../data/interfaces.js";
import { isLabel } from "../data/labels.js";
import { checkOptions, type Rule } from "../data/options.js";
import { toView } from "../data/to-view.js";
import { encodeTruth } from "./label-metrics.js";
import { requireSameLength } from "./splits.js";

/** One score a row, higher for the positive class; or one column a class, as `predictProba` gives. */
export type Scores = ArrayLike<number> | Data;

/** Which class the scores speak for. They are one number a row, or one column a class as `predictProba` gives them. */
export interface RankingOptions<L extends Label = Label> {
  /**
   * The class that should rank first. Of two columns of scores, by default that of the class which is rarer in `truth`.
   * For one number a row it may be left out where the labels are booleans, 0 and 1, or −1 and 1.
   */
  positive?: L;
  /** The class of each column of scores. Default: the labels in `truth`, sorted. */
  classes?: readonly L[];
}

/** Thresholds rise. The curve ends with precision 1 at recall 0, which has no threshold. */
export interface PrecisionRecallCurve {
  /** The share of the rows from each threshold up that are positive. */
  readonly precision: number[];
  /** The share of the positive rows that lie from each threshold up. */
  readonly recall: number[];
  /** The distinct scores. */
  readonly thresholds: number[];
}

/** Thresholds fall, from Infinity at the point (0, 0). */
export interface RocCurve {
  /** The share of the other rows that lie from each threshold up. */
  readonly falsePositiveRate: number[];
  /** The share of the positive rows that do. */
  readonly truePositiveRate: number[];
  /** The distinct scores, after Infinity. */
  readonly thresholds: number[];
}

/** The positive and the negative rows that score at least each distinct score, highest first. */
interface Ranking {
  readonly thresholds: number[];
  readonly hits: number[];
  readonly misses: number[];
}

/** Precision and recall at each distinct score, as scikit-learn gives them. */
export function precisionRecallCurve<L extends Label>(
  truth: Labels<L>,
  scores: Scores,
  options?: RankingOptions<L>,
): PrecisionRecallCurve {
  const { thresholds, hits, misses } = onlyRanking("precisionRecallCurve", truth, scores, options);
  return {
    precision: [1, ...hits.map((count, at) => count / (count + misses[at]))].reverse(),
    recall: shares(hits).reverse(),
    thresholds: thresholds.reverse(),
  };
}

/** The area under the precision-recall curve, as a sum of steps. With more than two classes, the mean over them. */
export function averagePrecision<L extends Label>(
  truth: Labels<L>,
  scores: Scores,
  options?: RankingOptions<L>,
): number {
  const areas = Array.from(rankings("averagePrecision", truth, scores, options), ({ hits, misses }) => {
    const steps = hits.map((count, at) => ((count - (hits[at - 1] ?? 0)) * count) / (count + misses[at]));
    return sum(steps) / hits[hits.length - 1];
  });
  return sum(areas) / areas.length;
}

/** The rates of false and true positives at each distinct score, as scikit-learn gives them. */
export function rocCurve<L extends Label>(truth: Labels<L>, scores: Scores, options?: RankingOptions<L>): RocCurve {
  return rocOf(onlyRanking("rocCurve", truth, scores, options));
}

/** The area under the ROC curve. With more than two classes, the mean of each against the rest. */
export function rocAuc<L extends Label>(truth: Labels<L>, scores: Scores, options?: RankingOptions<L>): number {
  const areas = Array.from(rankings("rocAuc", truth, scores, options), (ranking) => {
    const { falsePositiveRate: x, truePositiveRate: y } = rocOf(ranking);
    return sum(x.slice(1).map((right, at) => (right - x[at]) * (y[at] + y[at + 1]))) / 2;
  });
  return sum(areas) / areas.length;
}

function rocOf({ thresholds, hits, misses }: Ranking): RocCurve {
  if (misses[misses.length - 1] === 0) throw invalid("truth has only the positive class. ROC needs other rows too.");
  return {
    falsePositiveRate: shares(misses),
    truePositiveRate: shares(hits),
    thresholds: [Number.POSITIVE_INFINITY, ...thresholds],
  };
}

/** Running counts as shares of the last, after a leading 0. */
function shares(counts: readonly number[]): number[] {
  return [0, ...counts.map((count) => count / counts[counts.length - 1])];
}

function onlyRanking(owner: string, truth: Labels, scores: Scores, options: RankingOptions | undefined): Ranking {
  const [first, second] = rankings(owner, truth, scores, options);
  if (second !== undefined) throw invalid(`${owner} draws one class against the rest. Name it in the option positive.`);
  return first;
}

export const labelRule: Rule = { expected: "a label", accepts: isLabel };
const labels: Rule = {
  expected: "an array of distinct labels, such as model.classes",
  accepts: (value) => Array.isArray(value) && value.every(isLabel) && new Set(value).size === value.length,
};

/** One ranking for each class that counts as positive. */
function* rankings(owner: string, truth: Labels, scores: Scores, options: RankingOptions = {}): Generator<Ranking> {
  const present = encodeTruth(truth).classes;
  const { positive, classes = present } = checkOptions(owner, options, { positive: labelRule, classes: labels });
  if (isList(scores) && !isList(scores[0])) {
    yield rank(truth, scores, positive ?? usualPositive(present));
    return;
  }
  const view = toView(scores as Data);
  if (view.columns !== classes.length) {
    throw invalid(
      `scores has ${counted(view.columns, "column")} for ${counted(classes.length, "class", "classes")}. Pass { classes: model.classes }.`,
    );
  }
  const columnOf = new Map(classes.map((name, column) => [name, column]));
  const unknown = (positive === undefined ? present : [positive]).find((name) => !columnOf.has(name));
  if (unknown !== undefined) throw invalid(`scores has no column for ${show(unknown)}. Check the option classes.`);
  const scored = positive ?? rarerOfTwo(truth, classes);
  for (const name of scored === undefined ? present : [scored]) {
    yield rank(truth, view.selectColumns([columnOf.get(name) as number]).toDense().values, name);
  }
}

/** Of two classes, that with fewer of these rows, but some. Of equals, the second. Undefined among more classes. */
export function rarerOfTwo<L extends Label>(y: Labels<L>, classes: readonly L[]): L | undefined {
  if (classes.length !== 2) return undefined;
  const first = Array.from(y).filter((label) => label === classes[0]).length;
  return first > 0 && 2 * first < y.length ? classes[0] : classes[1];
}

function usualPositive(classes: readonly Label[]): Label {
  if (typeof classes[0] === "boolean") return true;
  if ([0, -1].some((negative) => classes.every((name) => name === 1 || name === negative))) return 1;
  throw invalid(
    `truth has labels such as ${show(classes[classes.length - 1])}, so it is unclear which class the scores are for. Name it in the option positive.`,
  );
}

function rank(truth: Labels, given: ArrayLike<unknown>, positive: Label): Ranking {
  requireSameLength("scores", given.length, "truth", truth.length);
  const scores = Float64Array.from(given, (score, row) => {
    if (Number.isFinite(score)) return score as number;
    throw new EvofeatError("INVALID_DATA", `scores has ${show(score)} at row ${row}. Use finite numbers.`);
  });
  const order = range(scores.length).sort((a, b) => scores[b] - scores[a]);
  const ranking: Ranking = { thresholds: [], hits: [], misses: [] };
  let hits = 0;
  for (const [at, row] of order.entries()) {
    if (truth[row] === positive) hits++;
    if (at + 1 < order.length && scores[order[at + 1]] === scores[row]) continue;
    ranking.thresholds.push(scores[row]);
    ranking.hits.push(hits);
    ranking.misses.push(at + 1 - hits);
  }
  if (hits === 0) throw invalid(`truth has no row of the positive class, ${show(positive)}. Ranking needs one.`);
  return ranking;
}

function invalid(message: string): EvofeatError {
  return new EvofeatError("INVALID_LABELS", message);
}
