import type { Facts } from "../../data/facts.js";
import type { Generation } from "../../data/interfaces.js";
import { frozen, type Loader } from "../../models/base-model.js";
import { loadSelection, type Selection, SelectorModel } from "../../models/selector-model.js";
import type { State } from "../../saved/save.js";

/** A run of neighbouring columns, with both of its ends. */
export interface Band {
  /** Column numbers from 0. */
  readonly from: number;
  /** Its last column. */
  readonly to: number;
  /** Such as "1680 to 1730", by the columns' names. Null where the fit was given no `featureNames`. */
  readonly name: string | null;
}

/** The model of BandSelection. A column's score is the fitness that its run adds. */
export class BandModel<Options extends object> extends SelectorModel<Options> {
  /** The selected columns as runs, in the order of the columns. */
  readonly bands: readonly Band[];
  /** Best and mean fitness by generation. */
  readonly history: readonly Generation[];

  constructor(facts: Facts<Options>, selection: Selection, history: readonly Generation[]) {
    super("band-selection", facts, selection);
    const names = this.featureNames;
    this.bands = frozen(bandsOf(this.selected, names && ((column): string => names[column])));
    this.history = frozen(history);
    Object.freeze(this);
  }

  protected override state(): State {
    return { ...super.state(), history: this.history };
  }
}

/** Ascending columns as runs. */
export function bandsOf(columns: readonly number[], nameOf: ((column: number) => string) | null): Band[] {
  const ends = columns.filter((column, at) => columns[at + 1] !== column + 1);
  return columns
    .filter((column, at) => columns[at - 1] !== column - 1)
    .map((from, at) => {
      const to = ends[at];
      return { from, to, name: nameOf && (from === to ? nameOf(from) : `${nameOf(from)} to ${nameOf(to)}`) };
    });
}

export const loadBandSelection: Loader = (state, facts) =>
  new BandModel(facts, loadSelection(state, facts.featureCount), state.field("history").history());
