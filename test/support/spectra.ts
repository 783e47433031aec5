import { Random } from "../../src/data/random.js";

export function normals(seed) {
  const random = new Random(seed, "normals");
  return () => Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
}

/** Smooth curves that differ much in size and baseline, and whose class is in a small band. */
export function spectra({ rows = 48, columns = 160, seed = 1 } = {}) {
  const normal = normals(seed);
  const band = (at, centre, width) => Math.exp(-(((at / columns - centre) / width) ** 2));
  const draw = (count) => {
    const y = Array.from({ length: count }, (_, row) => row % 2);
    const X = y.map((label) => {
      const [size, level, slope, other] = [1 + 0.05 * normal(), 0.05 * normal(), 0.05 * normal(), 0.05 * normal()];
      const shape = (at) =>
        band(at, 0.3, 0.15) + (0.6 + other) * band(at, 0.7, 0.1) + 0.01 * label * band(at, 0.5, 0.05);
      return Array.from(
        { length: columns },
        (_, at) => 0.5 + level + (slope * at) / columns + size * shape(at) + 0.001 * normal(),
      );
    });
    return { X, y };
  };
  return { ...draw(rows), unseen: draw(200) };
}

/** Spectra of mixtures, at 1100 nm and up. The target is the amount of a weak band at the 100th column, among stronger ones. */
export function mixtures({ rows = 60, columns = 160, seed = 1, noise = 0.002 } = {}) {
  const normal = normals(seed);
  const band = (at, centre, width) => Math.exp(-(((at - centre) / width) ** 2));
  const draw = (count) => {
    const y = Array.from({ length: count }, () => 10 + normal());
    const X = y.map((amount) => {
      const others = Array.from({ length: 12 }, () => 0.05 * normal());
      const background = (at) =>
        others.reduce((total, size, own) => total + size * band(at, 14 * own, 18), band(at, 60, 70));
      return Array.from(
        { length: columns },
        (_, at) => background(at) + 0.02 * amount * band(at, 100, 4) + noise * normal(),
      );
    });
    return { X, y };
  };
  return { ...draw(rows), names: Array.from({ length: columns }, (_, at) => String(1100 + 2 * at)), unseen: draw(300) };
}
