import { Random } from "../../src/data/random.js";

/**
 * Two classes of patients, each measured `replicates` times. A patient's rows share a unit Gaussian offset and differ
 * by `noise`. The first ten columns are `gap` higher in class 1, which is every `every`-th patient.
 */
export function patients({ count = 40, replicates = 1, columns = 30, gap = 0, noise = 0.5, every = 2, seed = 1 } = {}) {
  const random = new Random(seed, "patients");
  const normal = () => Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
  const data = { X: [], y: [], groups: [] };
  for (let patient = 0; patient < count; patient++) {
    const label = Number(patient % every === 0);
    const own = Array.from({ length: columns }, (_, column) => normal() + (column < 10 ? gap * label : 0));
    for (let replicate = 0; replicate < replicates; replicate++) {
      data.X.push(own.map((value) => value + noise * normal()));
      data.y.push(label);
      data.groups.push(patient);
    }
  }
  return data;
}
