// Naive Bayes and the associative classifier, each from its training rows to the probabilities of other rows.
import { Matrix } from "ml-matrix";
import { type Binning, cutPoints, moments, stateOf } from "./discretize.js";
import { softmax } from "./softmax.js";

interface Shared extends Binning {
  readonly classWeight: "none" | "balanced";
}

export interface BayesSettings extends Shared {
  readonly likelihood: "categorical" | "gaussian";
  readonly smoothing: number;
  readonly varianceFloor: number;
}

export interface RuleSettings extends Shared {
  readonly maxItems: number;
  readonly minSupport: number;
  readonly minConfidence: number;
}

function classRows(classOf: readonly number[]): number[][] {
  return Array.from({ length: new Set(classOf).size }, (_, c) =>
    classOf.flatMap((own, row) => (own === c ? [row] : [])),
  );
}

function varyingColumns(X: Matrix): number[] {
  return X.getRow(0).flatMap((_, j) => (X.minColumn(j) < X.maxColumn(j) ? [j] : []));
}

/** p(c | x) ∝ p(c) · Π p(x_j | c). */
export function naiveBayes(X: Matrix, classOf: readonly number[], rows: Matrix, settings: BayesSettings): Matrix {
  const classes = classRows(classOf);
  const priors = classes.map((members) => (settings.classWeight === "balanced" ? 0 : Math.log(members.length)));
  const scores = Matrix.zeros(rows.rows, classes.length).addRowVector(priors);
  for (const j of varyingColumns(X)) {
    const column = X.getColumn(j);
    const densityOf =
      settings.likelihood === "gaussian" ? gaussian(column, settings) : categorical(column, classOf, settings);
    for (const [c, members] of classes.entries()) {
      const logDensity = densityOf(members.map((row) => column[row]));
      for (let i = 0; i < rows.rows; i++) scores.set(i, c, scores.get(i, c) + logDensity(rows.get(i, j)));
    }
  }
  return softmax(scores, 1);
}

/** From one class's values in a column to its log density. */
type Density = (values: number[]) => (x: number) => number;

function categorical(column: number[], classOf: readonly number[], settings: BayesSettings): Density {
  const cuts = cutPoints(column, settings, classOf);
  return (values) => {
    const counts = Array(cuts.length + 1).fill(settings.smoothing);
    for (const value of values) counts[stateOf(value, cuts)]++;
    return (x) => Math.log(counts[stateOf(x, cuts)] / (values.length + settings.smoothing * counts.length));
  };
}

function gaussian(column: number[], { varianceFloor }: BayesSettings): Density {
  const floor = varianceFloor * moments(column).variance;
  return (values) => {
    const { mean, variance } = moments(values);
    const kept = Math.max(variance, floor);
    return (x) => -((x - mean) ** 2 / kept + Math.log(2 * Math.PI * kept)) / 2;
  };
}

/** Each class's mean confidence over the rules that a row's own items make, normalised; with no rule, the priors. */
export function associative(X: Matrix, classOf: readonly number[], rows: Matrix, settings: RuleSettings): Matrix {
  const sizes = classRows(classOf).map(({ length }) => length);
  const weights = sizes.map((size) => (settings.classWeight === "balanced" ? 1 / size : 1));
  const columns = varyingColumns(X).map((j) => {
    const cuts = cutPoints(X.getColumn(j), settings, classOf);
    return { j, cuts, states: X.getColumn(j).map((value) => stateOf(value, cuts)) };
  });
  const total = (values: number[]): number => values.reduce((a, b) => a + b, 0);
  const scores = new Matrix(
    rows.to2DArray().map((row) => {
      const confidences = sizes.map((): number[] => []);
      const extend = (matching: number[], from: number, items: number): void => {
        for (let at = from; at < columns.length; at++) {
          const { j, cuts, states } = columns[at];
          const state = stateOf(row[j], cuts);
          const left = matching.filter((other) => states[other] === state);
          const supports = sizes.map((_, c) => left.filter((other) => classOf[other] === c).length);
          const weighed = supports.map((support, c) => support * weights[c]);
          for (const [c, support] of supports.entries()) {
            const confidence = weighed[c] / total(weighed);
            if (support >= settings.minSupport && confidence >= settings.minConfidence) confidences[c].push(confidence);
          }
          if (items < settings.maxItems) extend(left, at + 1, items + 1);
        }
      };
      extend([...classOf.keys()], 0, 1);
      const means = confidences.map((own) => total(own) / Math.max(own.length, 1));
      return total(means) > 0 ? means : sizes.map((size, c) => size * weights[c]);
    }),
  );
  return scores.divColumnVector(scores.sum("row"));
}
