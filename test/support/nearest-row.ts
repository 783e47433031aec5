import { Matrix } from "ml-matrix";

/** An estimator as a user would write one: the label of the nearest training row. `calls` records each fit. */
export function nearestRow(calls = []) {
  return {
    async fit(X, y, run) {
      calls.push({ X, y, run });
      const known = X.to2DArray();
      const classes = [...new Set(y)].sort();
      const predict = (rows) =>
        rows.to2DArray().map((row) => {
          const distances = known.map((other) => Math.hypot(...other.map((value, column) => value - row[column])));
          return y[distances.indexOf(Math.min(...distances))];
        });
      const predictProba = (rows) => new Matrix(predict(rows).map((label) => classes.map((c) => Number(c === label))));
      return { classes, predict, predictProba };
    },
  };
}
