import { Matrix } from "ml-matrix";
import { type Dense, fromMatrix, toMatrix } from "../data/dense.js";
import { Random } from "../data/random.js";

export const F64_TOLERANCE = 1e-9;
export const F32_TOLERANCE = 1e-4;

/** One comparison of Wasm with its reference. */
export interface Check {
  /** What was compared. */
  readonly name: string;
  /** The largest difference, relative to the reference's largest value. */
  readonly error: number;
  /** The largest error that passes. */
  readonly tolerance: number;
  /** Whether it passed. */
  readonly ok: boolean;
}

/** The result of some checks. */
export interface Verification {
  /** Whether all passed. */
  readonly ok: boolean;
  /** Each of them. */
  readonly checks: readonly Check[];
}

export function check(name: string, error: number, tolerance: number): Check {
  return { name, error, tolerance, ok: error <= tolerance };
}

export function summarise(checks: readonly Check[]): Verification {
  return { ok: checks.every(({ ok }) => ok), checks };
}

export const TRAITS = ["plain", "zeros", "rank-deficient", "constant-columns"] as const;

/** A random input for a kernel check, with at least two rows and two columns. */
export interface Sample {
  readonly matrix: Matrix;
  readonly dense: Dense;
  readonly trait: (typeof TRAITS)[number];
  /** For whatever else the check needs to draw. */
  readonly random: Random;
}

/** Runs a kernel and its reference on a sample, and gives their relative difference. */
export interface KernelCheck {
  readonly name: string;
  readonly tolerance: number;
  error(sample: Sample): number;
}

export function makeSample(rows: number, columns: number, trait: Sample["trait"], seed: number): Sample {
  const random = new Random(seed, "sample");
  let matrix = randomMatrix(rows, columns, random);
  if (trait === "zeros") matrix.apply((i, j) => random.below(2) === 0 && matrix.set(i, j, 0));
  if (trait === "constant-columns") for (let j = 1; j < columns; j += 3) matrix.setColumn(j, Array(rows).fill(j - 1));
  if (trait === "rank-deficient") {
    const rank = Math.ceil(Math.min(rows, columns) / 3);
    matrix = randomMatrix(rows, rank, random).mmul(randomMatrix(rank, columns, random));
  }
  return { matrix, dense: fromMatrix(matrix), trait, random };
}

/** Uniform in −1 to 1. */
export function randomMatrix(rows: number, columns: number, random: Random): Matrix {
  return Matrix.rand(rows, columns, { random: () => 2 * random.fraction() - 1 });
}

/** Classes for rows, each class used at least once. */
export function randomClasses(rows: number, classCount: number, random: Random): Int32Array {
  return random.shuffle(
    Int32Array.from({ length: rows }, (_, row) => (row < classCount ? row : random.below(classCount))),
  );
}

type Numbers = Dense | Matrix | ArrayLike<number>;

/** The largest difference over the largest expected value, or over `scale` if that is larger. Infinity on NaN. */
export function relativeError(found: Numbers, expected: Numbers, scale: number = Number.MIN_VALUE): number {
  const [a, b] = [flatten(found), flatten(expected)];
  if (a.length !== b.length) return Number.POSITIVE_INFINITY;
  let [difference, size] = [0, scale];
  for (let at = 0; at < a.length; at++) {
    difference = Math.max(difference, Math.abs(a[at] - b[at]));
    size = Math.max(size, Math.abs(b[at]));
  }
  return Number.isNaN(difference / size) ? Number.POSITIVE_INFINITY : difference / size;
}

function flatten(numbers: Numbers): ArrayLike<number> {
  if ("length" in numbers) return numbers;
  return (numbers instanceof Matrix ? numbers : toMatrix(numbers)).to1DArray();
}

/** How far a value lies outside a range. */
export function distanceToRange(value: number, [least, most]: readonly [number, number]): number {
  return Math.max(0, least - value, value - most);
}

/** Kernel checks that share a tolerance, by name. */
export function checksOf(errors: Record<string, KernelCheck["error"]>, tolerance: number): KernelCheck[] {
  return Object.entries(errors).map(([name, error]) => ({ name, error, tolerance }));
}
