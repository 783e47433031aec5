import { keptColumns } from "../../columns/column-map.js";
import { weightColumns } from "../../columns/weighting.js";
import { range } from "../../data/dense.js";
import { counted, EvofeatError } from "../../data/errors.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf, type Training } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { autoOr, between, checkOptions, integer, type Rules, seed } from "../../data/options.js";
import { DEFAULT_SEED } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import type { Table } from "../../data/table.js";
import { withForwardTable } from "../../kernels/selection/forward-table.js";
import { SelectorModel } from "../../models/selector-model.js";
import { requireColumns } from "../../steps/discretize/discretize.js";
import { addColumns } from "./add-columns.js";
import { chooseShrinkage } from "./choose-shrinkage.js";
import { evenOutColumns } from "./forward-scaling.js";

const DEFAULT_COUNT = 10;
const FALLBACK_SHRINKAGE = 0.3;
/** The time grows with the square of the count. */
const MOST_COUNT = 1000;
/** Each pick visits every pair of classes. */
const MOST_CLASSES = 2000;
/** Of the table, the class means and the Cholesky factor together: 2 GB. */
const MOST_CELLS = 250_000_000;

/** The options of `ForwardSelection`. */
export interface ForwardSelectionOptions {
  /** How many columns to select, up to 1,000. The default, "auto", is 10, or all that vary if they are fewer. */
  count?: number | "auto";
  /**
   * From 0, which trusts the columns' correlations in full, to 1, which ignores them. The default, "auto", chooses by
   * inner folds, and takes far longer than a number.
   */
  shrinkage?: number | "auto";
  /** Of the inner folds. Default 0. */
  seed?: number;
}

type Settings = Required<ForwardSelectionOptions>;
type Resolved = Settings & { readonly count: number; readonly shrinkage: number };
/** What `ForwardSelection` fits. */
export type ForwardSelectionModel = SelectorModel<Resolved>;

export const forwardSelectionRules: Rules<ForwardSelectionOptions> = {
  count: autoOr(integer(1, MOST_COUNT)),
  shrinkage: autoOr(between(0, 1)),
  seed,
};

/** Selects columns one by one, each time the one that best parts the classes together with those already picked. */
export class ForwardSelection extends BaseEstimator<Settings> {
  constructor(options?: ForwardSelectionOptions) {
    const given = checkOptions("ForwardSelection", options, forwardSelectionRules);
    super("forward-selection", { count: "auto", shrinkage: "auto", seed: DEFAULT_SEED, ...given });
  }

  /** Picks columns by the classes of y. A constant column is never picked, and ties go to the lowest. */
  async fit(X: Data, y: Labels, run?: RunOptions): Promise<ForwardSelectionModel> {
    const training = await beginFit(X, y, run);
    requireSize(training, this.options);
    return training.context.run(select(training, this.options));
  }
}

function requireSize({ view, target: { classes } }: Table, { count }: Settings): void {
  if (classes.length > MOST_CLASSES) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `y has ${classes.length} classes, and ForwardSelection takes at most ${MOST_CLASSES}. Use MRMR.`,
    );
  }
  const lines = view.rows + 2 * classes.length + (count === "auto" ? DEFAULT_COUNT : count);
  if (lines * view.columns > MOST_CELLS) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `X has ${view.columns} columns, and with ${counted(view.rows, "row")} ForwardSelection takes at most ` +
        `${Math.floor(MOST_CELLS / lines)}. Select fewer first, such as with MRMR in a Pipeline.`,
    );
  }
}

function* select(training: Training, settings: Settings): Steps<ForwardSelectionModel> {
  const { view, context, warnings } = training;
  const { classOf, counts } = training.target;
  const { kept, scaling } = (yield* weightColumns(training, { kind: "standard", roots: "if-better" })).columns;
  const count = settings.count === "auto" ? Math.min(DEFAULT_COUNT, kept.length) : settings.count;
  requireColumns("ForwardSelection", "count", count, kept.length, view.columns);
  // Only the choice of roots is taken. Centring before the tails are pulled in could cost a column all its digits.
  const roots = { ...scaling, centre: new Float64Array(kept.length), factor: new Float64Array(kept.length).fill(1) };
  return yield* withForwardTable(keptColumns(view, kept), roots, function* (table) {
    yield* evenOutColumns(table, training.target);
    let shrinkage =
      settings.shrinkage === "auto"
        ? yield* chooseShrinkage(table, training, count, settings.seed)
        : settings.shrinkage;
    if (shrinkage === null) {
      shrinkage = FALLBACK_SHRINKAGE;
      warnings.push(
        `There are too few rows or groups for inner folds, so ForwardSelection used a shrinkage of ${shrinkage}.`,
      );
    }
    const options: Resolved = { ...settings, count, shrinkage };
    const onPick = (done: number): void => context.report({ stage: "selection", done, total: count });
    const { selected, scores } = yield* table.withSample(
      { rows: Array.from(range(view.rows)), classOf, counts },
      (covariance) => addColumns(covariance, options.shrinkage, count, onPick),
    );
    return new SelectorModel("forward-selection", factsOf(training, options), {
      selected: selected.map((at) => kept[at]),
      scores,
    });
  });
}
