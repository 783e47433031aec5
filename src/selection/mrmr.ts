import { argmax } from "../core/dense.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf, type Training } from "../core/fit.js";
import type { Data, Labels, RunOptions } from "../core/interfaces.js";
import { autoOr, checkOptions, integer, oneOf, type Rules } from "../core/options.js";
import type { Steps } from "../core/steps.js";
import { withInformation } from "../kernels/information.js";
import type { Planes } from "../kernels/states.js";
import type { Selection } from "../models/selector-model.js";
import { SelectorModel } from "../models/selector-model.js";
import {
  type DiscretizeOptions,
  discretizeByClass,
  discretizeRules,
  requireColumns,
  resolveDiscretizing,
} from "../preprocess/discretize.js";

const DEFAULT_COUNT = 50;
/** Keeps the quotient finite. The published results use this value. */
const LEAST_REDUNDANCY = 0.0001;

export interface MRMROptions extends DiscretizeOptions {
  /** How many columns to select. "auto" is 50, or all that vary if they are fewer. */
  count?: number | "auto";
  /** Relevance less the mean redundancy, or over it. */
  criterion?: "difference" | "quotient";
}

type Settings = Required<MRMROptions>;
type Resolved = Settings & { readonly count: number };
export type MRMRModel = SelectorModel<Resolved>;

export const mrmrRules: Rules<MRMROptions> = {
  count: autoOr(integer(1)),
  criterion: oneOf("difference", "quotient"),
  ...discretizeRules,
};

/** Selects columns one by one for maximum relevance and minimum redundancy (Peng, Long and Ding 2005). */
export class MRMR extends BaseEstimator<Settings> {
  constructor(options?: MRMROptions) {
    const given = checkOptions("MRMR", options, mrmrRules);
    super("mrmr", { count: "auto", criterion: "difference", ...given, ...resolveDiscretizing("MRMR", given) });
  }

  async fit(X: Data, y: Labels, run?: RunOptions): Promise<MRMRModel> {
    const training = await beginFit(X, y, run);
    const { view, context } = training;
    const { columns, planes } = await context.run(discretizeByClass(view, training, this.options));
    const count = this.options.count === "auto" ? Math.min(DEFAULT_COUNT, columns.length) : this.options.count;
    requireColumns("MRMR", "count", count, columns.length, view.columns);
    const options = { ...this.options, count };
    const { selected, scores } = await context.run(select(planes, training, options));
    return new SelectorModel(this.method, factsOf(training, options), {
      selected: selected.map((at) => columns[at]),
      scores,
    });
  }
}

function select(planes: Planes, { counts, context }: Training, { count, criterion }: Resolved): Steps<Selection> {
  return withInformation(planes, function* (information) {
    const relevance = yield* information.relevance(counts);
    const redundancy = new Float64Array(planes.columns);
    const selected: number[] = [];
    const scores: number[] = [];
    let best = argmax(relevance);
    let score = relevance[best];
    for (;;) {
      selected.push(best);
      scores.push(score);
      context.report({ stage: "selection", done: selected.length, total: count });
      if (selected.length === count) return { selected, scores };
      relevance[best] = Number.NEGATIVE_INFINITY;
      const row = information.row(best, 0, planes.columns);
      ({ best, score } = nextPick(relevance, redundancy, row, selected.length, criterion === "quotient"));
      if (information.isDue()) yield;
    }
  });
}

/** Adds the last pick's row to the summed redundancy, and finds the best column. Ties go to the lowest index. */
function nextPick(
  relevance: Float64Array,
  redundancy: Float64Array,
  row: Float64Array,
  picked: number,
  isQuotient: boolean,
): { best: number; score: number } {
  const share = 1 / picked;
  let best = 0;
  let score = Number.NEGATIVE_INFINITY;
  for (let j = 0; j < row.length; j++) {
    redundancy[j] += row[j];
    const mean = redundancy[j] * share;
    const own = isQuotient ? relevance[j] / (mean + LEAST_REDUNDANCY) : relevance[j] - mean;
    if (own > score) {
      best = j;
      score = own;
    }
  }
  return { best, score };
}
