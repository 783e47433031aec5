import { finish } from "../data/steps.js";
import { toView } from "../data/to-view.js";
import { compareRows, FAR_OUTSIDE, OUTSIDE } from "../kernels/algebra/compare-rows.js";
import { compareRow } from "../reference/compare-row.js";
import { F64_TOLERANCE, type KernelCheck, relativeError } from "./check.js";

export const profileChecks: readonly KernelCheck[] = [
  {
    name: "rows against training ranges",
    tolerance: F64_TOLERANCE,
    error: ({ matrix, random }) => {
      const rows = matrix
        .to2DArray()
        .map((row) => row.map((value, j) => (random.below(9) === 0 ? Number.NaN : value + j / 8)));
      const low = new Float64Array(matrix.columns).map(() => -random.fraction());
      const ranges = { low, high: low.map((value) => value + 0.1 + random.fraction()) };
      const found = finish(compareRows(toView(rows, { missing: true }), ranges));
      const expected = rows.map((row) => compareRow(row, ranges, OUTSIDE, FAR_OUTSIDE));
      return relativeError(found.flatMap(Object.values), expected.flatMap(Object.values));
    },
  },
];
