import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { autoOr, checkOptions, integer, oneOf, type Rules } from "../../data/options.js";
import { SelectorModel } from "../../models/selector-model.js";
import {
  type DiscretizeOptions,
  discretizeByClass,
  discretizeRules,
  requireColumns,
  resolveDiscretizing,
} from "../../steps/discretize/discretize.js";
import { ConditionalMinimum } from "./criteria/cmim.js";
import { Difference } from "./criteria/difference.js";
import { JointInformation } from "./criteria/jmi.js";
import { Quotient } from "./criteria/quotient.js";
import { selectGreedily } from "./greedy.js";

const DEFAULT_COUNT = 50;
const CRITERIA = { difference: Difference, quotient: Quotient, jmi: JointInformation, cmim: ConditionalMinimum };

/** The options of `MRMR`. */
export interface MRMROptions extends DiscretizeOptions {
  /** How many columns to select. The default, "auto", is 50, or all that vary if they are fewer. */
  count?: number | "auto";
  /**
   * "difference" and "quotient" set relevance against the mean redundancy. "jmi" and "cmim" ask what a column says
   * about the class beside each earlier pick. Default "difference".
   */
  criterion?: "difference" | "quotient" | "jmi" | "cmim";
}

type Settings = Required<MRMROptions>;
type Resolved = Settings & { readonly count: number };
/** What `MRMR` fits. */
export type MRMRModel = SelectorModel<Resolved>;

export const mrmrRules: Rules<MRMROptions> = {
  count: autoOr(integer(1)),
  criterion: oneOf(...Object.keys(CRITERIA)),
  ...discretizeRules,
};

/** Selects columns one by one for maximum relevance and minimum redundancy (Peng, Long and Ding 2005). */
export class MRMR extends BaseEstimator<Settings> {
  constructor(options?: MRMROptions) {
    const given = checkOptions("MRMR", options, mrmrRules);
    super("mrmr", { count: "auto", criterion: "difference", ...given, ...resolveDiscretizing("MRMR", given) });
  }

  /** Picks columns by the classes of y. A constant column is never picked, and ties go to the lowest. */
  async fit(X: Data, y: Labels, run?: RunOptions): Promise<MRMRModel> {
    const training = await beginFit(X, y, run, { ungrouped: true });
    const { view, context } = training;
    const { columns, planes } = await context.run(discretizeByClass(view, training.target, this.options));
    const count = this.options.count === "auto" ? Math.min(DEFAULT_COUNT, columns.length) : this.options.count;
    requireColumns("MRMR", "count", count, columns.length, view.columns);
    const options = { ...this.options, count };
    const { selected, scores } = await context.run(
      selectGreedily({
        planes,
        classSizes: training.target.counts,
        Criterion: CRITERIA[options.criterion],
        count,
        context,
      }),
    );
    return new SelectorModel(this.method, factsOf(training, options), {
      selected: selected.map((at) => columns[at]),
      scores,
    });
  }
}
