import { columnDeviations } from "../../columns/deviations.js";
import { argmax, range, sum } from "../../data/dense.js";
import { show } from "../../data/errors.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf, type Training } from "../../data/fit.js";
import type { Data, KindOf, Label, Labels, RunOptions } from "../../data/interfaces.js";
import { classByClass } from "../../data/labels.js";
import { autoOr, between, checkOptions, oneOf, type Rules } from "../../data/options.js";
import type { Steps } from "../../data/steps.js";
import { View } from "../../data/view.js";
import { learnProfile } from "../../models/profile/learn.js";
import { guarded } from "../../models/profile/wild-cells.js";
import { emptyMemory, remember } from "./examples.js";
import { OnlineLDAModel } from "./model.js";
import { learnRule, leavable } from "./rule.js";
import { chooseShrinkage } from "./shrinkage.js";

/** A column drowns the others when its variance is this many times the sum of theirs, among at least so many. */
const DROWNING = 10;

/** The options of `OnlineLDA`. */
export interface OnlineLDAOptions {
  /**
   * From 0, which whitens by the scatter within the classes in full, to 1, which does not whiten. The default, "auto",
   * chooses by leave-one-out.
   */
  shrinkage?: "auto" | number;
  /** Default "cosine". "euclidean" is in units of a typical example's distance from its class's mean. */
  distance?: "cosine" | "euclidean";
}

export const onlineRules: Rules<OnlineLDAOptions> = {
  shrinkage: autoOr(between(0, 1)),
  distance: oneOf("cosine", "euclidean"),
};

/**
 * Streaming linear discriminant analysis. It can start from one row, and its model takes more by `withExamples`. It
 * leaves the columns in their own units, as suits embeddings. The model holds examples as they were given.
 */
export class OnlineLDA extends BaseEstimator<Required<OnlineLDAOptions>> {
  constructor(options?: OnlineLDAOptions) {
    super("online-lda", { shrinkage: "auto", distance: "cosine", ...checkOptions("OnlineLDA", options, onlineRules) });
  }

  /** The model's labels have the type of any string, number or boolean, since more classes may come. */
  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<OnlineLDAModel<KindOf<L>>> {
    const labels = y as Labels as Labels<KindOf<L>>;
    const training = await beginFit(X, labels, run, { single: true, ungrouped: true });
    const { context } = training;
    const view = await context.run(withoutWildCells(training));
    const memory = await context.run(remember(emptyMemory<KindOf<L>>(), view, labels));
    await context.run(addWarnings({ ...training, view }));
    const { shrinkage: wanted, distance } = this.options;
    const choice = wanted === "auto" ? await context.run(chooseShrinkage(memory, distance)) : undefined;
    const options = { shrinkage: choice?.shrinkage ?? (wanted as number), distance };
    const rule = await context.run(learnRule(memory, options, await context.run(leavable(memory, true))));
    const habits = { choosesShrinkage: wanted === "auto", guards: !training.nested, groupsNearCopies: true };
    return new OnlineLDAModel(factsOf(training, options), memory, habits, { rule, choice });
  }
}

/** The model scales no column, so one wild cell would outweigh all others. Each half of the rows guards the other. */
function* withoutWildCells({ view, target: { classOf, counts } }: Training): Steps<View> {
  const { rows: order } = classByClass(range(view.rows), classOf, counts.length);
  const halves = [0, 1].map((side) => order.filter((_, at) => at % 2 === side));
  const lines = [...view.lines];
  for (const [side, rows] of halves.entries()) {
    const others = { view: view.selectRows(halves[1 - side]), groupOf: null };
    const profile = yield* learnProfile(others, range(view.columns), true);
    const mended = guarded(view.selectRows(rows), profile, () => true);
    for (const [at, row] of rows.entries()) lines[row] = mended.lines[at];
  }
  return new View({ ...view, lines });
}

function* addWarnings({ view, groupOf, featureNames, warnings }: Training): Steps<void> {
  if (groupOf !== null && new Set(groupOf).size < view.rows) {
    warnings.push(
      "OnlineLDA leaves out one example at a time, not one group, so its probabilities may be too sure, and reject " +
        "may turn away too many rows of new groups. DEFE and BEFE respect groups.",
    );
  }
  const variances = (yield* columnDeviations(view)).map((deviation) => deviation * deviation);
  const loudest = argmax(variances);
  if (view.columns >= DROWNING && variances[loudest] > DROWNING * (sum(variances) - variances[loudest])) {
    warnings.push(
      `Column ${show(featureNames?.[loudest] ?? loudest)} varies far more than all the others together, and OnlineLDA ` +
        "does not scale columns. Put Standardize before it in a Pipeline.",
    );
  }
}
