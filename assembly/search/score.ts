import { complementCoordinates, planComplement } from "./complement";
import { decodeGenome } from "./genome";
import { judge } from "./judge";
import { Trial } from "./trial";

/**
 * Judges `count` DEFE genomes, `stride` bytes apart. Writes four f64 for each: those of `judge`, then its number of
 * components, which is 0 where it spans nothing. Works on the kept or the dropped directions, whichever are fewer.
 */
export function scoreComplements(
  address: usize,
  genomes: usize,
  count: i32,
  stride: i32,
  wanted: i32,
  results: usize,
): void {
  const trial = changetype<Trial>(address);
  const m = trial.dimension;
  for (let i = 0; i < count; i++, genomes += stride, results += 32) {
    const kept = decodeGenome(genomes, m, wanted, trial.coefficients, trial.selected);
    store<f64>(results, kept, 24);
    if (kept == 0) continue;
    const dropped = 2 * kept > m;
    const inverseLength = planComplement(trial.coefficients, trial.selected, m, dropped ? 0 : 1, trial.steps);
    complementCoordinates(trial.rows, trial.blocks, m, trial.steps, inverseLength, trial.coordinates);
    judge(trial, trial.coordinates, dropped ? m - kept : kept, dropped, results);
  }
}
