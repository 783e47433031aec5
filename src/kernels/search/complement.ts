import { asRow, type Dense, pickRows, range, tabulate } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { orthogonalComplement } from "../algebra/gram-schmidt.js";
import { withArena } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { type Encoding, placeGenome } from "./genomes.js";
import { placeLanes } from "./trial.js";

/** A DEFE individual: the vector of eq. 8, and which vectors of its orthogonal complement it keeps. */
export interface Individual {
  readonly coefficients: Float64Array;
  readonly selected: Int32Array;
}

/** DEFE's genome in a space of `dimension`. With `components` above 0, every individual keeps exactly that many. */
export function complementEncoding(dimension: number, components: number = 0): Encoding {
  return {
    bits: 12 * dimension - 1,
    boundary: 11 * dimension,
    passes: 1,
    scorer: (arena, trial) => (genomes, count, stride, results) =>
      fittingKernels(arena).scoreComplements(trial, genomes, count, stride, components, results),
  };
}

export function decodeGenome(genome: Uint8Array, dimension: number, components: number = 0): Individual {
  return withArena((arena) => {
    const [coefficients, flags] = [arena.reserve(4 * dimension), arena.reserve(dimension)];
    fittingKernels(arena).decodeGenome(placeGenome(arena, genome), dimension, components, coefficients, flags);
    const selected = arena.u8(flags, dimension - 1);
    return {
      coefficients: Float64Array.from(arena.f32(coefficients, dimension)),
      selected: range(dimension - 1).filter((k) => selected[k] === 1),
    };
  });
}

/** An individual's basis by explicit Gram–Schmidt, one vector a row. */
export function* complementBasis({ coefficients, selected }: Individual): Steps<Dense> {
  return pickRows(yield* orthogonalComplement(asRow(coefficients)), selected);
}

/** Rows in an individual's basis by the closed form, as the search computes them. */
export function complementCoordinates(rows: Dense, { coefficients, selected }: Individual): Dense {
  return withArena((arena) => {
    const m = rows.columns;
    const { address, starts } = placeLanes(arena, [rows], 1);
    const flags = arena.put(new Uint8Array(m).map((_, k) => Number(selected.includes(k))));
    const [steps, output] = [arena.reserve(16 * m), arena.reserve(4 * m * starts[1])];
    const inverseLength = fittingKernels(arena).planComplement(
      arena.put(Float32Array.from(coefficients)),
      flags,
      m,
      1,
      steps,
    );
    fittingKernels(arena).complementCoordinates(address, starts[1] / 8, m, steps, inverseLength, output);
    const cells = arena.f32(output, m * starts[1]);
    const count = selected.length;
    return tabulate(rows.rows, count, (row, k) => cells[(row & ~7) * m + 8 * (count - 1 - k) + (row & 7)]);
  });
}
