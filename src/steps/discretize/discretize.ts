import { type Dense, pickRows } from "../../data/dense.js";
import { counted, EvofeatError } from "../../data/errors.js";
import type { Encoded } from "../../data/labels.js";
import { integer, oneOf, type Rules } from "../../data/options.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { classEnds, type Planes, packStates, pickPlanes } from "../../kernels/information/states.js";
import { type Binned, binColumns } from "../../kernels/information/survey.js";
import { columnsWithCuts, cutsByFrequency, type Discretizing } from "./cut-points.js";
import { MOST_BINS } from "./cuts.js";
import { recutHeavyTails } from "./heavy-tails.js";

/** How columns are cut into states. A value on a cut goes to the higher state. */
export interface DiscretizeOptions {
  /**
   * The default, "deviation", cuts at the mean ± half a deviation. The others make `bins` bins of equal frequency or
   * width. Under the first two, a column with no more values than states keeps them, so use "frequency" for category
   * codes.
   */
  discretize?: "deviation" | "frequency" | "width";
  /** From 2 to 32: by default 3 under "deviation", and otherwise 5. Naming it makes "frequency" the default. */
  bins?: number;
}

const DEFAULT_BINS = 5;

export const discretizeRules: Rules<DiscretizeOptions> = {
  discretize: oneOf("deviation", "frequency", "width"),
  bins: integer(2, MOST_BINS),
};

/** Fills in the defaults of two checked options. */
export function resolveDiscretizing(owner: string, given: DiscretizeOptions): Discretizing {
  const discretize = given.discretize ?? (given.bins === undefined ? "deviation" : "frequency");
  const bins = given.bins ?? (discretize === "deviation" ? 3 : DEFAULT_BINS);
  if (discretize === "deviation" && bins !== 3) {
    throw new EvofeatError(
      "INVALID_OPTION",
      `The option bins of ${owner} is ${bins}, but discretize "deviation" makes 3. Use discretize "frequency" or "width".`,
      { option: "discretize" },
    );
  }
  return { discretize, bins };
}

/**
 * Learns cut points, and gives the rows' states. With labels the planes hold the rows sorted by class, and the labels
 * also decide whether a column's heavy tail is noise or a small class.
 */
export function* discretize(view: View, labels: Encoded | null, options: Discretizing): Steps<Binned> {
  const sorted = labels === null ? view : sortByClass(view, labels);
  if (options.discretize === "frequency") {
    const cuts = yield* cutsByFrequency(view, options.bins);
    return { cuts, planes: yield* packStates(sorted, cuts) };
  }
  const binned = yield* binColumns(sorted, options.discretize === "width", options.bins);
  yield* recutHeavyTails(binned, sorted, labels?.counts ?? null, options);
  return binned;
}

/** Labelled rows, discretised and sorted by class, without the columns that are constant. */
export interface Discretized {
  /** The view's number for each column that is left. */
  readonly columns: Int32Array;
  readonly cuts: Dense;
  readonly planes: Planes;
}

export function* discretizeByClass(view: View, labels: Encoded, options: Discretizing): Steps<Discretized> {
  const { cuts, planes } = yield* discretize(view, labels, options);
  const columns = columnsWithCuts(cuts);
  if (columns.length === view.columns) return { columns, cuts, planes };
  return { columns, cuts: pickRows(cuts, columns), planes: pickPlanes(planes, columns) };
}

/** Refuses an option that asks for more columns than vary. */
export function requireColumns(owner: string, option: string, wanted: number, varying: number, all: number): void {
  if (wanted <= varying) return;
  const found = counted(varying, "column") + (varying < all ? ` besides ${all - varying} constant` : "");
  throw new EvofeatError(
    "INVALID_OPTION",
    `The option ${option} of ${owner} is ${wanted}, but X has ${found}. Use at most ${varying}.`,
    { option },
  );
}

function sortByClass(view: View, { classOf, counts }: Encoded): View {
  const order = new Int32Array(view.rows);
  const next = classEnds(counts);
  for (let row = view.rows - 1; row >= 0; row--) order[--next[classOf[row]]] = row;
  return view.selectRows(order);
}
