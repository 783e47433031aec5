import type { Matrix } from "ml-matrix";
import { gramSchmidt } from "./genome.js";

/** The kernels' stream of 32-bit numbers. */
function stream(seed: number): () => number {
  let index = 0;
  return (): number => {
    let z = (seed + Math.imul(index++, 0x9e3779b9)) | 0;
    z = Math.imul(z ^ (z >>> 16), 0x85ebca6b);
    z = Math.imul(z ^ (z >>> 13), 0xc2b2ae35);
    return (z ^ (z >>> 16)) >>> 0;
  };
}

/** Section 2.3.3: the elite, then for each other pair of parents a two-point crossover and mutation. */
export function breed(
  parents: readonly (readonly number[])[][],
  boundary: number,
  mutationRate: number,
  seed: number,
): number[][] {
  const next = stream(seed);
  const fraction = (): number => (next() + 0.5) / 2 ** 32;
  return parents.map(([first, second], child) => {
    if (child === 0) return [...first];
    const from = Math.floor(fraction() * boundary);
    const to = boundary + Math.floor(fraction() * (first.length - boundary + 1));
    const bits = [...first.slice(0, from), ...second.slice(from, to), ...first.slice(to)];
    const gap = (): number =>
      mutationRate === 0 ? bits.length : Math.floor(Math.log(fraction()) / Math.log1p(-mutationRate));
    for (let at = gap(); at < bits.length; at += 1 + gap()) bits[at] ^= 1;
    return bits;
  });
}

/** The evolution strategy's children: the parents' mean plus noise of deviation `step`, orthonormalised. */
export function breedBases(parents: readonly Matrix[], count: number, step: number, seed: number): Matrix[] {
  const next = stream(seed);
  const mean = gramSchmidt(parents.reduce((total, parent) => total.clone().add(parent)));
  const noise = (): number => {
    const bytes = new Uint8Array(Uint32Array.of(next()).buffer);
    return (bytes.reduce((total, byte) => total + byte, 0) - 510) / Math.sqrt((256 ** 2 - 1) / 3);
  };
  return Array.from({ length: count }, () => {
    const child = mean.clone();
    return gramSchmidt(child.apply((i, j) => child.set(i, j, child.get(i, j) + step * noise())));
  });
}
