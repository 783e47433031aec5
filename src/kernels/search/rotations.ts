import { type Dense, identity, pickRows, range } from "../../data/dense.js";
import { withArena } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { type Encoding, placeGenome } from "./genomes.js";

/** Evolutionary Pursuit's genome: ten bits for each pair of axes, then one for each axis. */
export function rotationEncoding(dimension: number): Encoding {
  const pairs = (dimension * (dimension - 1)) / 2;
  return {
    bits: 10 * pairs + dimension,
    boundary: 10 * pairs,
    passes: Math.ceil(dimension / 2),
    scorer: (arena, trial) => {
      const [table, rotations] = [arena.reserve(8 * 1024), arena.reserve(8 * pairs)];
      fittingKernels(arena).fillAngles(table);
      return (genomes, count, stride, results) =>
        fittingKernels(arena).scoreRotations(trial, genomes, count, stride, table, rotations, results);
    },
  };
}

/** The turned axes that a genome selects, one a row. */
export function rotationBasis(genome: Uint8Array, dimension: number): Dense {
  return withArena((arena) => {
    const axes = identity(dimension);
    const address = arena.put(axes.values);
    fittingKernels(arena).turnAxes(placeGenome(arena, genome), dimension, address, arena.reserve(8 * dimension));
    axes.values.set(arena.f64(address, axes.values.length));
    const { boundary } = rotationEncoding(dimension);
    const isSet = (bit: number): boolean => ((genome[bit >> 3] << (bit & 7)) & 0x80) !== 0;
    return pickRows(
      axes,
      range(dimension).filter((axis) => isSet(boundary + axis)),
    );
  });
}
