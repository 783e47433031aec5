import { counted, EvofeatError } from "../../data/errors.js";
import { UnsupervisedEstimator } from "../../data/estimator.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions } from "../../data/options.js";
import { SavitzkyGolayModel, type SavitzkyGolayOptions, savitzkyGolayRules } from "./model.js";

/**
 * Smooths or differentiates each row, by fitting a polynomial to the columns around each column. The values are those
 * of SciPy's savgol_filter with mode="interp". Columns must be evenly spaced, and a derivative is per column.
 */
export class SavitzkyGolay extends UnsupervisedEstimator<Required<SavitzkyGolayOptions>> {
  constructor(options?: SavitzkyGolayOptions) {
    const { window = 11, order = 2, derivative = 0 } = checkOptions("SavitzkyGolay", options, savitzkyGolayRules);
    if (order >= window) {
      const message = `SavitzkyGolay cannot fit a polynomial of order ${order} to a window of ${window}. Use an order below the window.`;
      throw new EvofeatError("INVALID_OPTION", message, { option: "order" });
    }
    if (derivative > order) {
      const message = `Derivative ${derivative} of a polynomial of order ${order} is always 0. Give SavitzkyGolay an order of at least ${derivative}.`;
      throw new EvofeatError("INVALID_OPTION", message, { option: "order" });
    }
    super("savitzky-golay", { window, order, derivative });
  }

  /** Checks the rows and records their shape. It needs no y. */
  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<SavitzkyGolayModel> {
    const input = await beginUnlabelled(X, y, run);
    const { columns } = input.view;
    if (this.options.window > columns) {
      const advice = columns < 3 ? "It needs at least 3." : "Use a smaller window.";
      const message = `SavitzkyGolay has a window of ${this.options.window}, but X has only ${counted(columns, "column")}. ${advice}`;
      throw new EvofeatError("INVALID_OPTION", message, { option: "window" });
    }
    return new SavitzkyGolayModel(factsOf(input, this.options));
  }
}
