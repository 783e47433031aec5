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
