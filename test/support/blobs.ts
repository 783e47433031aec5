import { Random } from "../../src/data/random.js";

/** Gaussian classes with unit noise. Each class's mean differs by `gap` deviations a column, on average. */
export function blobs({ rows = 60, columns = 40, classes = 3, gap = 1, seed = 1 } = {}) {
  const random = new Random(seed, "blobs");
  const normal = () => Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
  const means = Array.from({ length: classes }, () => Array.from({ length: columns }, () => gap * normal()));
  const draw = (count) => {
    const y = Array.from({ length: count }, (_, row) => row % classes);
    return { X: y.map((label) => means[label].map((mean) => mean + normal())), y };
  };
  return { ...draw(rows), unseen: draw(200) };
}

/** The share of rows that a model labels rightly. */
export function score(model, { X, y }, options?) {
  return model.predict(X, options).filter((label, row) => label === y[row]).length / y.length;
}
