import type { Dense } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { roundUp, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";

const CELLS_PER_STEP = 1 << 22;
/** Centres are held within this, so that their squared distances stay inside f32. Nothing so far apart overlaps. */
const FARTHEST = 1e12;

/** A population of orthonormal bases that stays in Wasm memory. */
export interface Bases {
  /** Each individual's overlap of the centres: Σ_i log(1 + Σ_{j≠i} exp(−‖W(μ_i − μ_j)‖² / 8)). */
  overlaps(): Steps<Float64Array>;
  /** Individual 0 becomes `elite`, and the others the mean of `parents` plus noise of deviation `step`. */
  breed(elite: number, parents: Int32Array, step: number, seed: number): void;
  read(individual: number): Dense;
}

/** Keeps `count` bases in memory while `work` runs. Individual 0 is `start`, and the others wait for `breed`. */
export function withBases<T>(centres: Dense, start: Dense, count: number, work: (bases: Bases) => Steps<T>): Steps<T> {
  return withArenaSteps((arena) => {
    const { rows: k, columns: m } = start;
    const size = 8 * k * m;
    const width = roundUp(centres.rows, 4);
    const lanes = new Float32Array(m * width);
    for (const [at, value] of centres.values.entries()) {
      lanes[(at % m) * width + Math.floor(at / m)] = Math.max(-FARTHEST, Math.min(FARTHEST, value));
    }
    const placed = arena.put(lanes);
    const scratch = arena.reserve(4 * width * (k + 1));
    const [mean, chosen, results] = [size, 4 * count, 8 * count].map((bytes) => arena.reserve(bytes));
    let [current, next] = [arena.allocate(count * size), arena.reserve(count * size)];
    arena.f64(current, k * m).set(start.values);
    const batch = Math.ceil(CELLS_PER_STEP / (k * width * (m + width)));

    return work({
      *overlaps(): Steps<Float64Array> {
        for (let from = 0; from < count; from += batch) {
          if (from > 0) yield;
          const some = Math.min(batch, count - from);
          fittingKernels(arena).scoreOverlaps(
            current + from * size,
            some,
            k,
            m,
            placed,
            centres.rows,
            scratch,
            results + 8 * from,
          );
        }
        return arena.f64(results, count).slice();
      },
      breed(elite, parents, step, seed): void {
        arena.i32(chosen, parents.length).set(parents);
        arena.u8(next, size).set(arena.u8(current + elite * size, size));
        fittingKernels(arena).breedBases(
          current,
          chosen,
          parents.length,
          k,
          m,
          step,
          seed,
          mean,
          next + size,
          count - 1,
        );
        [current, next] = [next, current];
      },
      read: (individual) => ({ rows: k, columns: m, values: arena.f64(current + individual * size, k * m).slice() }),
    });
  });
}
