import { counted } from "../../data/errors.js";
import { UnsupervisedEstimator } from "../../data/estimator.js";
import { beginUnlabelled, type FitInput, factsOf } from "../../data/fit.js";
import type { DataWithGaps, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions, oneOf, type Rules } from "../../data/options.js";
import type { Steps } from "../../data/steps.js";
import { panels } from "../../data/view.js";
import { ImputeModel, type ImputeOptions } from "./model.js";

const CELLS_PER_STEP = 1 << 17;

type Resolved = Required<ImputeOptions>;

/** Each takes a column's known values, at least one, and may reorder them. */
const STRATEGIES: Record<Resolved["strategy"], (known: Float64Array) => number> = {
  // Summed from the first value, so that a constant column stays exactly constant.
  mean: (known) => known[0] + known.reduce((total, value) => total + (value - known[0]), 0) / known.length,
  median: (known) => (known.sort()[(known.length - 1) >> 1] + known[known.length >> 1]) / 2,
  "most-frequent": (known) => {
    let [best, longest] = [known.sort()[0], 1];
    for (let at = 1; at < known.length; at++) {
      if (known[at] === known[at - longest]) [best, longest] = [known[at], longest + 1];
    }
    return best;
  },
};

export const imputeRules: Rules<ImputeOptions> = { strategy: oneOf("mean", "median", "most-frequent") };

/**
 * Fills NaN, null, undefined and holes with a value learned from each column's training rows. A column with no value at
 * all is filled with 0, with a warning.
 */
export class Impute extends UnsupervisedEstimator<Resolved> {
  constructor(options?: ImputeOptions) {
    super("impute", { strategy: "mean", ...checkOptions("Impute", options, imputeRules) });
  }

  /** Learns from X alone, so y may be left out. */
  async fit(X: DataWithGaps, y?: Labels, run?: RunOptions): Promise<ImputeModel> {
    const input = await beginUnlabelled(X, y, run, { missing: true });
    const fills = await input.context.run(learnFills(input, STRATEGIES[this.options.strategy]));
    return new ImputeModel(factsOf(input, this.options), fills);
  }
}

function* learnFills({ view, warnings }: FitInput, choose: (known: Float64Array) => number): Steps<Float64Array> {
  const width = Math.ceil(CELLS_PER_STEP / view.rows);
  const [cells, known] = [new Float64Array(view.rows * width), new Float64Array(view.rows)];
  const fills = new Float64Array(view.columns);
  const empty: number[] = [];
  for (const panel of panels(view, view.rows, width)) {
    view.read(panel, cells);
    for (let j = 0; j < panel.columns; j++) {
      let count = 0;
      for (let i = 0, at = j; i < view.rows; i++, at += panel.columns) {
        if (!Number.isNaN(cells[at])) known[count++] = cells[at];
      }
      if (count === 0) empty.push(panel.column + j);
      else fills[panel.column + j] = choose(known.subarray(0, count));
    }
    yield;
  }
  if (empty.length > 0) {
    warnings.push(
      `Impute found ${counted(empty.length, "column")} with no value in any training row, and fills them with 0. The first is column ${empty[0]}.`,
    );
  }
  return fills;
}
