import { Random } from "../src/data/random.js";
import { AutoClassifier, AutoRegressor } from "../src/index.js";
import { bumps } from "../test/support/series.js";
import { race, type Suite } from "./race.js";
import { type Rows, readSuite } from "./tables.js";

const FACTOR = 10;

/** What ten times the rows, or the columns, of a real table cost the automatic estimators, on genes and on curves. */
export const growth: Suite = async (folder) => {
  if (folder === undefined) return console.log("\nSkipping growth: name the folder of the data sets.");
  const cases = [
    ...Array.from(readSuite(folder, ["prostate", "fish"]), (table) => ({ ...table, estimator: new AutoClassifier() })),
    ...Array.from(readSuite(folder, ["riboflavin", "corn"], "regression"), (table) => ({
      ...table,
      estimator: new AutoRegressor(),
    })),
  ];
  for (const { name, splits, estimator } of cases) {
    const { X, y } = splits[0].train;
    const random = new Random(0);
    // Each copy of a cell moves a little way towards the same cell of another row, so that no two copies are equal.
    const near = (row: number, column: number): number =>
      X[row][column] + 0.2 * random.fraction() * (X[random.below(X.length)][column] - X[row][column]);
    const enlarged = (
      down: number,
      across: number,
      source = (column: number): number => column % X[0].length,
    ): Rows => ({
      X: Array.from({ length: down * X.length }, (_, row) =>
        new Float64Array(across * X[0].length).map((_, column) => near(row % X.length, source(column))),
      ),
      y: Array.from({ length: down * X.length }, (_, row) => y[row % X.length]),
    });
    const fit = (label: string, rows: Rows) => ({
      name: label,
      run: async () => ({ answer: [(await estimator.fit(rows.X, rows.y)).featureCount / rows.X[0].length] }),
    });
    await race({
      name: `${estimator.constructor.name} on ${name}, ${X.length} × ${X[0].length}`,
      tolerance: 0,
      rounds: 3,
      contenders: [
        fit("as it is", { X, y }),
        fit("ten times the rows", enlarged(FACTOR, 1)),
        fit("ten times the columns", enlarged(1, FACTOR)),
        // Neighbours are then alike, so any table becomes one of curves, and more representations are tried.
        fit(
          "each column ten times",
          enlarged(1, FACTOR, (column) => Math.floor(column / FACTOR)),
        ),
      ],
    });
  }
};

/** What ten times the length, the channels or the rows of some series cost AutoClassifier. */
export const seriesGrowth: Suite = async () => {
  const usual = { rows: 60, channels: 3, length: 150 };
  const fit = (name: string, sizes: object) => {
    const { X, y } = bumps({ ...usual, ...sizes });
    const rows = X.map((row) => Float64Array.from(row.flat()));
    const series = { channels: X[0].length };
    return {
      name,
      run: async () => ({
        answer: [(await new AutoClassifier().fit(rows, y, { series })).predict(rows).length / y.length],
      }),
    };
  };
  await race({
    name: `AutoClassifier, fit and predict, on ${usual.rows} series of ${usual.channels} × ${usual.length}`,
    tolerance: 0,
    rounds: 3,
    contenders: [
      fit("as it is", {}),
      ...Object.entries(usual).map(([name, size]) => fit(`ten times the ${name}`, { [name]: FACTOR * size })),
    ],
  });
};
