import type { Matrix } from "ml-matrix";
import { fromMatrix, range, tabulate } from "../data/dense.js";
import { countClasses } from "../data/labels.js";
import { judge, nearestOf } from "../heads/fit-nearest.js";
import type { Head } from "../heads/head.js";
import type { NearestRule } from "../heads/nearest.js";
import { type Check, check, F32_TOLERANCE, relativeError } from "./check.js";

/** The training rows, each left out in turn: x·u and u·u, rows × classes. */
interface LeftOut {
  readonly products: Matrix;
  readonly norms: Matrix;
  readonly classOf: Int32Array;
}

/**
 * Checks a head against the one that the reference's leave-one-out products of the given rows call for. The search for
 * that one is the library's own, on a loss that `verifyKernels` checks. `prototypes` is classes × features.
 */
export function headChecks(
  { products, norms, classOf }: LeftOut,
  rows: Int32Array,
  prototypes: Matrix,
  { distance, head }: NearestRule,
  asPublished: boolean,
): Check[] {
  const counts = countClasses(classOf, prototypes.rows);
  const trained = tabulate(classOf.length, counts.length, (row, own) => counts[own] - Number(classOf[row] === own));
  const answers = { products: fromMatrix(products), norms: fromMatrix(norms) };
  const { calibration } = judge(
    { rows: range(classOf.length), truth: classOf, counts: trained, answers },
    { distance, asPublished },
    rows,
  );
  const expected = nearestOf({ means: fromMatrix(prototypes), counts, asPublished }, calibration, null).rule.head;
  const inLogOdds = ({ offsets }: Head): Float64Array => offsets.map((offset) => offset * expected.inverseTemperature);
  return [
    check("class offsets", relativeError(inLogOdds(head), inLogOdds(expected), 1), F32_TOLERANCE),
    check("temperature", relativeError([head.inverseTemperature], [expected.inverseTemperature]), F32_TOLERANCE),
  ];
}
