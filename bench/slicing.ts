import { Matrix } from "ml-matrix";
import { type Dense, sum, tabulate, toMatrix } from "../src/data/dense.js";
import { Random } from "../src/data/random.js";
import { averagePrecision, mutualInformationMatrix, SliceAggregate } from "../src/index.js";
import { triangleStart } from "../src/kernels/information/triangle.js";
import { paretoScores } from "../src/methods/slicing/aggregate.js";
import { randomSlicing } from "../src/methods/slicing/slice-population.js";
import { discretize } from "../src/reference/discretize.js";
import * as plain from "../src/reference/information.js";
import * as reference from "../src/reference/slicing.js";
import { informationTriangle, pack, relevanceOf } from "./careful/information.js";
import { SliceSearch } from "./careful/slice-search.js";
import { type Contender, race, type Suite } from "./race.js";
import { onMatrix, paperSearch, SLICES, sampleCells } from "./slicing-inputs.js";
import { faces, type Rows, readTable } from "./tables.js";

const THREE_STATES = { discretize: "deviation", bins: 3 } as const;
const POPULATION = 100;

/** Rows of isolet's shape: 26 classes, and neighbouring columns alike. */
function randomRows(): Rows {
  const random = new Random(1, "slicing bench");
  const noise = (): Float64Array => new Float64Array(617).map(() => random.fraction());
  const means = Array.from({ length: 26 }, noise);
  const y = Array.from({ length: 260 }, (_, row) => row % 26);
  return { X: y.map((label) => noise().map((value, j, all) => means[label][j] + value + all[j - (j % 8)])), y };
}

function cellsOf(size: number, triangle: Float64Array): number[] {
  return sampleCells(size, (i, j) => triangle[triangleStart(Math.max(i, j)) + Math.min(i, j)]);
}

function timed<T>(name: string, work: () => T, answerOf: (result: T) => ArrayLike<number>): Contender {
  return {
    name,
    run(): { answer: ArrayLike<number>; milliseconds: number } {
      const start = performance.now();
      const result = work();
      return { milliseconds: performance.now() - start, answer: answerOf(result) };
    },
  };
}

export const slicing: Suite = async (folder) => {
  const { X: values, y } = folder === undefined ? randomRows() : readTable(folder, "isolet").splits[0].train;
  const states = discretize(new Matrix(values), THREE_STATES);
  // The JavaScript has no test for heavy tails, so all start from a table of three values, which needs none.
  const X = values.map((line, row) => line.map((_, column) => states[column][row]));
  const table = { X, y };
  const size = X[0].length;
  const shape = `${folder === undefined ? "random data" : "isolet"}, ${X.length} × ${size}`;
  const matrix = plain.informationMatrix(states);
  const relevance = states.map((column) => plain.mutualInformation(column, y));
  const inJs = (): SliceSearch => {
    const packed = pack(X);
    return new SliceSearch(informationTriangle(packed), relevanceOf(packed, y), SLICES);
  };
  const js = inJs();

  await race({
    name: `Information matrix, ${shape}`,
    rounds: 21,
    tolerance: 1e-9,
    contenders: [
      timed(
        "evofeat",
        () => mutualInformationMatrix(X),
        ({ get }) => sampleCells(size, get),
      ),
      timed(
        "careful JS",
        () => informationTriangle(pack(X)),
        (triangle) => cellsOf(size, triangle),
      ),
      timed(
        "ml-matrix reference",
        () => plain.informationMatrix(discretize(new Matrix(X), THREE_STATES)),
        (found) => sampleCells(size, (i, j) => found.get(i, j)),
      ),
    ],
  });

  const random = new Random(1, "slicings");
  const slicings = Array.from({ length: POPULATION }, () => randomSlicing(size, SLICES, random));
  const byReference = (labels: Uint8Array): number =>
    sum(reference.slicingQuality(labels, SLICES, relevance, matrix)) / SLICES;
  await race({
    name: `Scoring ${POPULATION} slicings afresh, ${shape}`,
    tolerance: 1e-6,
    rounds: 21,
    contenders: [
      await onMatrix(table, function* (search) {
        const pool = search.pool(SLICES, POPULATION);
        yield;
        return slicings.map((labels, slot) => sum(pool.place(slot, labels)) / SLICES);
      }),
      { name: "careful JS", run: () => ({ answer: slicings.map((labels) => js.place(labels).mean) }) },
      { name: "ml-matrix reference", run: () => ({ answer: slicings.map(byReference) }) },
    ],
  });

  // The searches draw different random numbers, so their best φ agrees only roughly.
  const evolved = (search: SliceSearch): { answer: number[] } => ({
    answer: [search.evolve(POPULATION, 200, new Random(1))],
  });
  await race({
    name: `Slice search, ${POPULATION} × 200, ${shape}`,
    tolerance: 0.03,
    contenders: [await onMatrix(table, paperSearch), { name: "careful JS", run: () => evolved(js) }],
  });
  const paper = new SliceAggregate({ preset: "paper" });
  await race({
    name: `A whole paper-preset Slice-Aggregate fit, ${shape}`,
    tolerance: 0.03,
    contenders: [
      { name: "evofeat", run: async () => ({ answer: [sum((await paper.fit(X, y)).quality) / SLICES] }) },
      { name: "careful JS, no members", run: () => evolved(inJs()) },
    ],
  });

  const opinions = (rows: number): Dense[] =>
    Array.from({ length: SLICES }, () => tabulate(rows, 2, () => random.fraction()));
  const [few, many] = [opinions(1000), opinions(20_000)];
  await race({
    name: "Pareto aggregation of 1,000 rows, 6 slices and 2 classes",
    tolerance: 0,
    contenders: [
      timed(
        "evofeat",
        () => paretoScores(few),
        ({ values }) => values,
      ),
      timed(
        "ml-matrix reference",
        () => reference.paretoScores(few.map(toMatrix)),
        (scores) => scores.to1DArray(),
      ),
    ],
  });
  const contenders = [
    timed(
      "evofeat",
      () => paretoScores(many),
      ({ values }) => values,
    ),
  ];
  await race({ name: "Pareto aggregation of 20,000 rows, 6 slices and 2 classes", tolerance: 0, contenders });
};

/** Two generations are what "auto" would allow on this many columns, were the default not to climb alone. */
export const wideSlicing: Suite = async (folder) => {
  const { train, test } = faces(folder);
  const precisions = new Map<string, number>();
  const fitting = (name: string, estimator: SliceAggregate): Contender => ({
    name,
    async run(): Promise<{ answer: number[]; milliseconds: number }> {
      const start = performance.now();
      const model = await estimator.fit(train.X, train.y);
      const milliseconds = performance.now() - start;
      precisions.set(name, averagePrecision(test.y, model.predictProba(test.X)));
      return { answer: [sum(model.quality) / SLICES], milliseconds };
    },
  });
  await race({
    name: `A default Slice-Aggregate fit, ${folder === undefined ? "random data" : "orl"}, 200 × 10,304`,
    tolerance: 0.01,
    rounds: 3,
    contenders: [
      fitting("evofeat", new SliceAggregate()),
      fitting("evolving first", new SliceAggregate({ generations: 2 })),
    ],
  });
  for (const [name, precision] of precisions) console.log(`  ${name}: mean average precision ${precision.toFixed(4)}`);
};
