import { Matrix } from "ml-matrix";
import { range, zeros } from "../data/dense.js";
import { View } from "../data/view.js";
import { columnsOfWidth, gapSquares } from "../kernels/algebra/columns.js";
import { project } from "../kernels/algebra/product.js";
import { checksOf, F64_TOLERANCE, type KernelCheck, relativeError } from "./check.js";

export const columnChecks: readonly KernelCheck[] = checksOf(
  {
    "differences of some columns": ({ dense, matrix, random }) => {
      const kept = range(dense.columns).filter((column) => column < 2 || random.below(4) > 0);
      const gap = 1 + random.below(kept.length - 1);
      const scaling = {
        rootFrom: null,
        centre: new Float64Array(kept.length),
        factor: new Float64Array(kept.length).fill(1),
      };
      const steps = matrix
        .subMatrixColumn([...kept.subarray(gap)])
        .sub(matrix.subMatrixColumn([...kept.subarray(0, -gap)]));
      return relativeError(
        gapSquares(View.of(dense).selectColumns(kept), [gap], scaling)[0],
        Matrix.pow(steps, 2).sum("column"),
        1,
      );
    },
    "columns by their width": ({ matrix, random }) => {
      const [low, high] = [matrix.min("column"), matrix.max("column")].map((ends) => Float64Array.from(ends));
      const [least, most] = [random.below(2), 1 + random.fraction()];
      const expected = range(low.length).filter((at) => high[at] - low[at] >= least && high[at] - low[at] < most);
      return relativeError(columnsOfWidth({ low, high }, least, most), expected, 1);
    },
    "squared lengths beside a projection": ({ dense, matrix }) => {
      const squares = new Float64Array(dense.rows);
      project(View.of(dense), zeros(dense.columns, 1), undefined, squares);
      return relativeError(squares, Matrix.pow(matrix, 2).sum("row"), 1);
    },
  },
  F64_TOLERANCE,
);
