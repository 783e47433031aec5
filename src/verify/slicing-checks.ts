import { Matrix } from "ml-matrix";
import { fromMatrix, range, rowOf, sum, tabulate } from "../data/dense.js";
import { type Encoded, encodeLabels } from "../data/labels.js";
import { finish } from "../data/steps.js";
import { View } from "../data/view.js";
import { bayesScores } from "../kernels/bayes/scores.js";
import { relevanceOf, withClassInformation } from "../kernels/information/class-information.js";
import { withInformation } from "../kernels/information/information.js";
import { type Planes, pickPlanes } from "../kernels/information/states.js";
import { informationTriangle } from "../kernels/information/triangle.js";
import { softmax } from "../kernels/math.js";
import { climbFromOneSlice, totalsBlock } from "../kernels/slicing/climb-wide.js";
import { climbWithoutMatrix, informationBlock, sliceTableBlock } from "../kernels/slicing/slice-rows.js";
import { withSliceSearch } from "../kernels/slicing/slice-search.js";
import { learnAssociative } from "../methods/bayes/associative.js";
import { ruleProbabilities } from "../methods/bayes/associative-model.js";
import { learnBayes } from "../methods/bayes/naive-bayes.js";
import { paretoScores } from "../methods/slicing/aggregate.js";
import { randomSlicing } from "../methods/slicing/slice-population.js";
import { associative, naiveBayes } from "../reference/counting-classifiers.js";
import { cutPoints, discretize } from "../reference/discretize.js";
import * as plain from "../reference/information.js";
import * as reference from "../reference/slicing.js";
import { type Discretizing, stateCount } from "../steps/discretize/cut-points.js";
import { discretize as bin } from "../steps/discretize/discretize.js";
import { F64_TOLERANCE, type KernelCheck, randomClasses, randomMatrix, relativeError, type Sample } from "./check.js";

/** The search rounds each information to 2⁻²⁷ bits. */
const FIXED_POINT_TOLERANCE = 1e-6;
const THREE_STATES: Discretizing = { discretize: "deviation", bins: 3 };
/** One for each histogram kernel, and for each way of cutting. */
const DISCRETIZINGS: readonly Discretizing[] = [
  THREE_STATES,
  { discretize: "frequency", bins: 2 },
  { discretize: "frequency", bins: 5 },
  { discretize: "width", bins: 19 },
];

interface Labelled {
  readonly X: Matrix;
  readonly view: View;
  readonly labels: Encoded;
  readonly classOf: number[];
}

/** The sample with classes, and lengthened by its own cells so that a column spans several words. Some get heavy tails. */
function labelled({ matrix, random }: Sample, mostColumns: number = matrix.columns): Labelled {
  const rows = matrix.rows * (1 + random.below(7));
  const cell = (i: number, j: number): number => matrix.get(i < matrix.rows ? i : random.below(matrix.rows), j);
  const wild = (i: number, j: number): number => cell(i, j) * (j % 3 === 2 && random.below(20) === 0 ? 100 : 1);
  const view = View.of(tabulate(rows, Math.min(mostColumns, matrix.columns), wild));
  const classOf = Array.from(randomClasses(rows, 2 + random.below(Math.min(4, rows - 1)), random));
  return { X: view.toMatrix(), view, labels: encodeLabels(classOf), classOf };
}

/** What the kernels and the reference each make of the informations in labelled rows. */
function informations(
  { X, view, labels, classOf }: Labelled,
  binning: Discretizing,
): { planes: Planes; found: Float64Array; relevance: number[]; matrix: Matrix } {
  const { planes } = finish(bin(view, labels, binning));
  const columns = discretize(X, binning, classOf);
  const relevance = columns.map((column) => plain.mutualInformation(column, classOf));
  const found = finish(relevanceOf(planes, labels.counts));
  return { planes, found, relevance, matrix: plain.informationMatrix(columns) };
}

function cutsError(sample: Sample, binning: Discretizing): number {
  const { X, view, labels, classOf } = labelled(sample);
  const hasLabels = sample.random.below(2) === 0;
  const { cuts } = finish(bin(view, hasLabels ? labels : null, binning));
  const found = X.getRow(0).flatMap((_, j) => [...rowOf(cuts, j).subarray(0, stateCount(cuts, j) - 1)]);
  const expected = X.getRow(0).flatMap((_, j) => cutPoints(X.getColumn(j), binning, hasLabels ? classOf : undefined));
  return relativeError(found, expected, 1);
}

function informationError(sample: Sample, binning: Discretizing): number {
  const { planes, found, relevance, matrix } = informations(labelled(sample, 9), binning);
  const triangle = matrix.to2DArray().flatMap((row, i) => row.slice(0, i + 1));
  const errors = [planes.columns, 0].map((mostExact) => {
    const { values, unit } = finish(informationTriangle(planes, mostExact));
    return relativeError(
      Array.from(values, (value) => value * unit),
      triangle,
      1,
    );
  });
  return Math.max(relativeError(found, relevance, 1), ...errors);
}

/** I(a; class | b) = I(a, b; class) − I(b; class). */
function conditionalError(sample: Sample, binning: Discretizing): number {
  const { X, view, labels, classOf } = labelled(sample, 9);
  const columns = discretize(X, binning, classOf);
  const known = sample.random.below(columns.length);
  const relevanceOfStates = (states: number[]): number => plain.mutualInformation(states, classOf);
  const expected = columns.map(
    (a) => relevanceOfStates(plain.joined(a, columns[known])) - relevanceOfStates(columns[known]),
  );
  return finish(
    withClassInformation(finish(bin(view, labels, binning)).planes, labels.counts, function* (information) {
      const kernel = information.conditional(known);
      yield;
      const singly = columns.map((_, column) => information.compute(kernel, column, column + 1)[0]);
      return Math.max(
        relativeError(singly, expected, 1),
        relativeError(information.compute(kernel, 0, columns.length), expected, 1),
      );
    }),
  );
}

/** Widens the sample until its rows are computed by bands, and compares a run of them, whole or to the diagonal. */
function bandError(sample: Sample): number {
  const { random } = sample;
  const { X } = labelled(sample);
  const size = 130 + random.below(40);
  const view = View.of(
    tabulate(X.rows, size, (i, j) => X.get(j < X.columns ? i : random.below(X.rows), j % X.columns)),
  );
  const { planes } = finish(bin(view, null, THREE_STATES));
  const columns = discretize(view.toMatrix(), THREE_STATES);
  const whole = random.below(2) === 0;
  let worst = 0;
  const compare = (column: number, row: Float64Array): void => {
    const others = [0, column, random.below(row.length), whole ? size - 1 : column - 1];
    const expected = others.map((j) => plain.mutualInformation(columns[column], columns[j]));
    worst = Math.max(
      worst,
      relativeError(
        others.map((j) => row[j]),
        expected,
        1,
      ),
    );
  };
  finish(
    withInformation(planes, (information) => information.rows(size - 33 - random.below(32), size, compare, whole)),
  );
  return worst;
}

/** Scores random slicings afresh, then generations of their children from the difference to a parent. */
function fitnessError(sample: Sample): number {
  const { random } = sample;
  const { planes, found, relevance, matrix } = informations(labelled(sample), THREE_STATES);
  const size = planes.columns;
  const slices = 2 + random.below(Math.min(size - 1, random.below(4) === 0 ? 20 : 3));
  const edge = random.below(size);
  const blocks = [0, edge].map((from, at) => finish(informationBlock({ planes, from, to: at === 0 ? edge : size })));
  return finish(
    withSliceSearch(blocks, found, function* (search) {
      const pool = search.pool(slices, 12);
      let worst = 0;
      for (let slot = 0; slot < 12; slot++) {
        const quality =
          slot < 2
            ? pool.place(slot, randomSlicing(size, slices, random))
            : pool.breed(slot, random.below(slot), random.below(slot), 2 / size, random);
        const expected = reference.slicingQuality(pool.labels(slot), slices, relevance, matrix);
        worst = Math.max(worst, relativeError(quality, expected, 1));
        yield;
      }
      return worst;
    }),
  );
}

/** A climb, with the matrix, without it or from one slice, must know the φ where it ends, and leave no move that gains. */
function climbError(sample: Sample): number {
  const { planes, found, relevance, matrix } = informations(labelled(sample, 13), THREE_STATES);
  const size = planes.columns;
  const slices = Math.min(size, 3);
  const start = { slices, labels: randomSlicing(size, slices, sample.random) };
  const rules = { pareto: false, sweeps: 1000 };
  const whole = { planes, from: 0, to: size };
  const head = slices - 1 + sample.random.below(size - slices + 1);
  const climbs = [
    withSliceSearch([finish(informationBlock(whole))], found, (search) => search.climb(start, rules)),
    climbWithoutMatrix(planes, found, start, finish(sliceTableBlock(whole, start)), rules),
  ];
  const tailTotals = finish(
    totalsBlock({ planes: pickPlanes(planes, range(size).subarray(head)), from: 0, to: size - head }),
  );
  const wide = climbFromOneSlice(planes, found, tailTotals, slices, rules);
  const errors = [...climbs, wide].map(finish).flatMap(({ labels, quality }) => {
    const qualityOf = (slicing: Uint8Array): number[] => reference.slicingQuality(slicing, slices, relevance, matrix);
    const moves = Array.from({ length: size * slices }, (_, at) => labels.with(at % size, Math.floor(at / size)));
    // A move that empties a slice gives NaN, and is not allowed.
    const gains = moves.map((moved) => sum(qualityOf(moved)) - sum(quality) || 0);
    return [relativeError(quality, qualityOf(labels), 1), Math.max(...gains) / Math.max(1, sum(quality))];
  });
  return Math.max(...errors);
}

function bayesError(sample: Sample, likelihood: "categorical" | "gaussian"): number {
  const { X, view, labels, classOf } = labelled(sample);
  const { random } = sample;
  const binning = DISCRETIZINGS[random.below(DISCRETIZINGS.length)];
  const classWeight = random.below(2) === 0 ? "none" : "balanced";
  const settings = { ...binning, likelihood, classWeight, smoothing: 0.5, varianceFloor: 0.05 } as const;
  const rows = randomMatrix(7, X.columns, random).setRow(0, X.getRow(0));
  const scores = bayesScores(View.of(fromMatrix(rows)), finish(learnBayes(view, labels, settings)));
  return relativeError(softmax(scores), naiveBayes(X, classOf, rows, settings));
}

function rulesError(sample: Sample): number {
  const { X, view, labels, classOf } = labelled(sample, 8);
  const { random } = sample;
  const settings = {
    ...DISCRETIZINGS[random.below(DISCRETIZINGS.length)],
    classWeight: random.below(2) === 0 ? "none" : "balanced",
    maxItems: 1 + random.below(3),
    minSupport: 1 + random.below(3),
    minConfidence: random.fraction() / 2,
  } as const;
  const rows = randomMatrix(3, X.columns, random).setRow(0, X.getRow(0));
  const found = ruleProbabilities(View.of(fromMatrix(rows)), finish(learnAssociative(view, labels, settings)));
  return relativeError(found, associative(X, classOf, rows, settings));
}

function dominanceError(sample: Sample): number {
  const { X } = labelled(sample, 3);
  const slices = X.getRow(0).map((_, j) => Matrix.columnVector(X.getColumn(j)));
  return relativeError(paretoScores(slices.map(fromMatrix)), reference.paretoScores(slices));
}

function overDiscretizings(error: (sample: Sample, binning: Discretizing) => number): KernelCheck["error"] {
  return (sample) => Math.max(...DISCRETIZINGS.map((binning) => error(sample, binning)));
}

export const slicingChecks: readonly KernelCheck[] = [
  { name: "cut points", tolerance: F64_TOLERANCE, error: overDiscretizings(cutsError) },
  { name: "mutual information", tolerance: F64_TOLERANCE, error: overDiscretizings(informationError) },
  { name: "conditional information", tolerance: F64_TOLERANCE, error: overDiscretizings(conditionalError) },
  { name: "mutual information by bands", tolerance: F64_TOLERANCE, error: bandError },
  { name: "slicing fitness", tolerance: FIXED_POINT_TOLERANCE, error: fitnessError },
  { name: "slice refinement", tolerance: FIXED_POINT_TOLERANCE, error: climbError },
  { name: "Pareto aggregation", tolerance: F64_TOLERANCE, error: dominanceError },
  { name: "categorical naive Bayes", tolerance: F64_TOLERANCE, error: (sample) => bayesError(sample, "categorical") },
  { name: "Gaussian naive Bayes", tolerance: F64_TOLERANCE, error: (sample) => bayesError(sample, "gaussian") },
  { name: "association rules", tolerance: F64_TOLERANCE, error: rulesError },
];
