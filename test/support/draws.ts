import { Random } from "../../src/data/random.js";

/** A seeded stream of normal numbers. */
export function normals(seed) {
  const random = new Random(seed, "normals");
  return () => Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
}

/** Two classes of noise, the second of which is shifted in its first columns. There are five times as many unseen rows. */
export function shiftedClasses(seed, sizes, columns, shifted, shift) {
  const normal = normals(seed);
  const y = sizes.flatMap((size, label) => Array(size).fill(label));
  const draw = (labels) => ({
    X: labels.map((label) =>
      new Float64Array(columns).map((_, column) => normal() + (column < shifted ? shift * label : 0)),
    ),
    y: labels,
  });
  return { train: draw(y), test: draw(Array(5).fill(y).flat()) };
}

/** The first so many rows of each class. */
export function firstOfEach({ X, y }, sizes) {
  const rows = sizes.flatMap((size, label) => [...y.keys()].filter((row) => y[row] === label).slice(0, size));
  return { X: rows.map((row) => X[row]), y: rows.map((row) => y[row]) };
}
