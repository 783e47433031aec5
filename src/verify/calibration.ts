import { Matrix } from "ml-matrix";
import { countClasses, pick } from "../data/labels.js";
import type { NearestRule } from "../heads/nearest-rule.js";
import { brierScore, relativeScores, smallClassOffsets } from "../reference/nearest-mean.js";
import { type Check, check, F32_TOLERANCE, relativeError } from "./check.js";

/** The training rows, each left out in turn: x·u and u·u, rows × classes. */
interface LeftOut {
  readonly products: Matrix;
  readonly norms: Matrix;
  readonly classOf: Int32Array;
}

/**
 * Checks a rule against the leave-one-out scores of the given rows: its offsets, and that no whole octave from 2⁻¹⁴
 * to 2¹⁶ is a better inverse temperature. `prototypes` is classes × features.
 */
export function calibrationChecks(
  { products, norms, classOf }: LeftOut,
  rows: Int32Array,
  prototypes: Matrix,
  { distance, inverseTemperature, offsets }: NearestRule,
  hasOffsets: boolean,
): Check[] {
  const scores = relativeScores(products, norms, distance).subMatrixRow([...rows]);
  const truth = pick(classOf, rows);
  const counts = [...countClasses(classOf, prototypes.rows)];
  const squared = prototypes.norm() ** 2 / prototypes.rows;
  const unit = distance === "cosine" ? Math.sqrt(squared) : squared;
  const even = hasOffsets ? smallClassOffsets(scores, truth, counts) : counts.map(() => 0);
  const found = counts.map((_, own) => (offsets?.[own] ?? 0) / unit);
  const odds = counts
    .map((count) => Math.max(...counts) / count)
    .map((ratio) => (ratio < 2 ? ratio : Math.max(1, 4 / ratio)));
  const lean = (own: number): number => Math.log(odds[own]) / (inverseTemperature * unit);
  const expected = even.map((offset, own) => Math.max(0, offset - lean(own)));
  scores.addRowVector(even);
  const cost = (beta: number): number => brierScore(scores, truth, beta) + 5e-4 * Math.log2(beta);
  const least = Matrix.rowVector(Array.from({ length: 31 }, (_, octave) => cost(2 ** (octave - 14)))).min();
  return [
    check("class offsets", relativeError(found, expected, 1), F32_TOLERANCE),
    check("temperature", Math.max(0, cost(inverseTemperature * unit) - least), F32_TOLERANCE),
  ];
}
