import type { Dense } from "../../data/dense.js";
import { type Arena, roundUp } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import type { Distance } from "../prototypes/distances.js";

/** Where a row has no part in the search space, what rounding left of it must not decide its class. */
const ROUNDING = 1e-10;

/** What every individual of a search is judged on. All rows are in the search space's coordinates. */
export interface Trial {
  readonly prototypes: Dense;
  readonly validation: Dense;
  /** Each validation row's prototype. */
  readonly truth: Int32Array;
  /** Rows whose squared lengths in a subspace sum to its d_b (eq. 12), and to its d_w (eq. 13). */
  readonly between: Dense;
  readonly within: Dense;
  /** Where the prototypes carry d_b themselves, the weight of each one's squared length. It saves projecting twice. */
  readonly prototypeWeights?: ArrayLike<number>;
  readonly distance: Distance;
}

/** The terms of a subspace's fitness. */
export interface Measures {
  /** Eq. 11: the share of validation rows that are nearest to their own prototype. */
  readonly accuracy: number;
  /** Eq. 12. */
  readonly between: number;
  /** Eq. 13. */
  readonly within: number;
  /** The subspace's dimension. */
  readonly components: number;
}

export interface PlacedTrial {
  readonly address: number;
  /** The f32 values that judging an individual reads. */
  readonly cells: number;
  readonly whole: Measures;
  /** Reads one individual's measures from what a scoring kernel wrote. */
  measures(results: Float64Array, individual: number): Measures;
}

/** Lays matrices out in f32 blocks of eight rows, each matrix from a fresh block, divided by `unit`. */
export function placeLanes(arena: Arena, parts: readonly Dense[], unit: number): { address: number; starts: number[] } {
  const width = parts[0].columns;
  const starts = [0];
  for (const { rows } of parts) starts.push(starts[starts.length - 1] + roundUp(rows, 8));
  const address = arena.allocate(4 * width * starts[parts.length]);
  const cells = arena.f32(address, width * starts[parts.length]);
  for (const [part, { rows, values }] of parts.entries()) {
    for (let row = 0; row < rows; row++) {
      const first = (starts[part] + (row & ~7)) * width + (row & 7);
      for (let j = 0; j < width; j++) {
        const value = values[row * width + j] / unit;
        if (Math.abs(value) > ROUNDING) cells[first + 8 * j] = value;
      }
    }
  }
  return { address, starts };
}

/** Puts a trial into memory as assembly/search/trial.ts describes it, and judges the whole space. */
export function placeTrial(arena: Arena, trial: Trial): PlacedTrial {
  const { prototypes, validation, between, within } = trial;
  const parts = [prototypes, validation, between, within];
  const dimension = prototypes.columns;
  // f32 has too little range for the caller's own units.
  const unit = Math.max(...parts.map(({ values }) => values.reduce((most, x) => Math.max(most, Math.abs(x)), 0))) || 1;
  const { address: rows, starts } = placeLanes(arena, parts, unit);
  const lanes = starts[4];
  const truth = new Int32Array(starts[2] - starts[1]).fill(-1);
  truth.set(trial.truth);
  const [betweenWeights, withinWeights] = [2, 3].map((part) =>
    new Float32Array(lanes).fill(1, starts[part], starts[part + 1]),
  );
  betweenWeights.set(trial.prototypeWeights ?? []);
  const sums = (): number[] => [arena.allocate(4 * lanes), arena.allocate(4 * starts[1] * truth.length)];
  const address = arena.put(
    Uint32Array.of(
      dimension,
      lanes / 8,
      prototypes.rows,
      validation.rows,
      trial.distance === "cosine" ? 1 : 0,
      rows,
      arena.put(truth),
      arena.put(betweenWeights),
      arena.put(withinWeights),
      ...sums(),
      arena.reserve(4 * dimension * lanes),
      ...sums(),
      ...[4, 1, 16].map((bytes) => arena.reserve(bytes * dimension)),
    ),
  );

  const measures = (results: Float64Array, individual: number): Measures => ({
    accuracy: results[4 * individual] / Math.max(1, validation.rows),
    between: results[4 * individual + 1] * unit * unit,
    within: results[4 * individual + 2] * unit * unit,
    components: results[4 * individual + 3],
  });
  const result = arena.put(Float64Array.of(0, 0, 0, dimension));
  fittingKernels(arena).judgeWhole(address, result);
  const cells = dimension * (lanes + (starts[1] * truth.length) / 4);
  return { address, cells, whole: measures(arena.f64(result, 4), 0), measures };
}
