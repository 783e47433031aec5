import { Matrix } from "ml-matrix";
import { fromMatrix, range } from "../data/dense.js";
import { finish } from "../data/steps.js";
import { View } from "../data/view.js";
import { pooledFilters, TAPS, THRESHOLDS_PER_FILTER } from "../kernels/representations/convolutions.js";
import { gradientHistograms } from "../kernels/representations/gradients.js";
import { columnSpreads, median } from "../kernels/representations/medians.js";
import { mapEachRow, type RowMap } from "../kernels/representations/row-map.js";
import { logarithms, perMillion, rowRanks, squashing, unitRows } from "../kernels/representations/row-scaling.js";
import { savitzkyGolay } from "../kernels/representations/savitzky-golay.js";
import * as reference from "../reference/representations.js";
import { checksOf, distanceToRange, F32_TOLERANCE, F64_TOLERANCE, type KernelCheck, relativeError } from "./check.js";

function mapped(matrix: Matrix, map: RowMap): number[][] {
  const rows: number[][] = [];
  finish(mapEachRow(View.of(fromMatrix(matrix)), map, (_, values) => rows.push([...values])));
  return rows;
}

function rowError(matrix: Matrix, map: RowMap, plain: (row: number[]) => number[]): number {
  return relativeError(mapped(matrix, map).flat(), matrix.to2DArray().flatMap(plain), 1);
}

const errors: Record<string, KernelCheck["error"]> = {
  "row normalization": ({ matrix }) =>
    Math.max(
      rowError(matrix, unitRows(matrix.columns, false), reference.unitLength),
      rowError(matrix, unitRows(matrix.columns, true), reference.standardNormalVariate),
      rowError(Matrix.abs(matrix), perMillion(matrix.columns), reference.perMillion),
    ),
  // A high power crowds the values into a few buckets, which must then be dealt out again.
  "row ranks": ({ matrix }) =>
    Math.max(
      ...[matrix, Matrix.rowVector(matrix.to1DArray()).pow(15)].map((rows) =>
        rowError(rows, rowRanks(rows.columns), reference.ranks),
      ),
    ),
  logarithms: ({ matrix, random }) => {
    const [offset, base] = [random.fraction() + 1e-9, 1.5 + 9 * random.fraction()];
    const plain = (row: number[]): number[] => row.map((value) => Math.log(value + offset) / Math.log(base));
    return rowError(Matrix.pow(matrix, 2), logarithms(matrix.columns, offset, base), plain);
  },
  "medians and squashing": ({ dense, matrix }) => {
    const { medians, spreads } = finish(columnSpreads(View.of(dense)));
    const expected = matrix.transpose().to2DArray().flatMap(reference.medianAndSpread);
    const found = [...medians].flatMap((middle, column) => [middle, spreads[column]]);
    const plain = (row: number[]): number[] => reference.squash(row, medians, spreads);
    return Math.max(
      relativeError(found, expected),
      relativeError([median(dense.values)], reference.medianAndSpread(matrix.to1DArray()).slice(0, 1)),
      rowError(Matrix.mul(matrix, 3), squashing({ medians, spreads }), plain),
    );
  },
  "Savitzky-Golay filter": ({ matrix, random }) => {
    const row = Matrix.rowVector([...matrix.getRow(0), ...matrix.getRow(1)]);
    const window = 3 + 2 * random.below(Math.min(12, (row.columns - 1) >> 1));
    const order = random.below(Math.min(5, window));
    const derivative = random.below(order + 1);
    const plain = (values: number[]): number[] => reference.savitzkyGolay(values, window, order, derivative);
    return rowError(row, savitzkyGolay(row.columns, window, order, derivative), plain);
  },
  // The kernel rounds the row, so an output within a hair of its threshold may count either way.
  "pooled convolutions": ({ matrix, random }) => {
    const { columns } = matrix;
    const groups = [0, 1, 2].map(() => {
      const from = random.below(columns);
      const taps = Uint8Array.from(random.shuffle(range(TAPS)).subarray(0, 6));
      const thresholds = new Float64Array(2 * THRESHOLDS_PER_FILTER).map(() => 6 * random.fraction() - 3);
      return {
        dilation: 1 + random.below(columns),
        from,
        to: from + 1 + random.below(columns - from),
        taps,
        thresholds,
      };
    });
    const found = mapped(matrix, pooledFilters(columns, groups, 6 * THRESHOLDS_PER_FILTER)).flat();
    const ranges = matrix.to2DArray().flatMap((row) =>
      groups.flatMap(({ dilation, from, to, taps, thresholds }) =>
        [...thresholds].map((threshold, at): [number, number] => {
          const first = 3 * Math.floor(at / THRESHOLDS_PER_FILTER);
          const outputs = reference.filterOutputs(row, [...taps.subarray(first, first + 3)], dilation).slice(from, to);
          const shareAbove = (level: number): number => outputs.filter((output) => output > level).length / (to - from);
          return [shareAbove(threshold + 2e-5), shareAbove(threshold - 2e-5)];
        }),
      ),
    );
    return Math.max(...ranges.map((bounds, at) => distanceToRange(found[at], bounds)));
  },
};

// Squares are compared, since the last root magnifies the rounding in a bin that is nearly empty.
const gradients: KernelCheck["error"] = ({ matrix, random }) => {
  const [grids, bins] = [[1 + random.below(3), 1 + random.below(6)], 2 + random.below(12)];
  const [found] = mapped(
    Matrix.rowVector(matrix.to1DArray()),
    gradientHistograms(matrix.columns, matrix.rows, grids, bins),
  );
  const expected = grids.flatMap((cells) => reference.gradientHistograms(matrix, cells, bins));
  const squares = (values: number[]): number[] => values.map((value) => value * value);
  return relativeError(squares(found), squares(expected));
};

export const representationChecks: readonly KernelCheck[] = [
  ...checksOf(errors, F64_TOLERANCE),
  ...checksOf({ "gradient histograms": gradients }, F32_TOLERANCE),
];
