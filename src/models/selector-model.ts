import type { Matrix } from "ml-matrix";
import type { Facts } from "../data/facts.js";
import type { Data, Transformer } from "../data/interfaces.js";
import type { Saved } from "../saved/load.js";
import type { State } from "../saved/save.js";
import { BaseModel, frozen, type Loader } from "./base-model.js";

export interface Selection {
  readonly selected: readonly number[];
  readonly scores: readonly number[];
}

/** The model of a selector: it keeps some columns. */
export class SelectorModel<Options extends object> extends BaseModel<Options> implements Transformer {
  /** Column numbers from 0, in the order in which they were picked. */
  readonly selected: readonly number[];
  /** For each pick, the selector's criterion when it was made. Higher is better. */
  readonly scores: readonly number[];
  /** The selected columns' names, where the fit was given `featureNames`. */
  readonly selectedNames: readonly string[] | null;

  constructor(method: string, facts: Facts<Options>, { selected, scores }: Selection) {
    super(method, facts);
    const names = this.featureNames;
    this.selected = frozen(selected);
    this.scores = frozen(scores);
    this.selectedNames = names && frozen(selected.map((column) => names[column]));
    if (new.target === SelectorModel) Object.freeze(this);
  }

  /** The selected columns, in the order of `selected`, with their own values. */
  transform(X: Data): Matrix {
    return this.check(X).selectColumns(this.selected).toMatrix();
  }

  protected override columnsRead(): ArrayLike<number> {
    return this.selected;
  }

  protected state(): State {
    return { selected: Int32Array.from(this.selected), scores: Float64Array.from(this.scores) };
  }
}

export function loadSelection(state: Saved, featureCount: number): Selection {
  const saved = state.field("selected");
  const selected = Array.from(saved.indices(featureCount));
  saved.require(selected.length > 0 && new Set(selected).size === selected.length, "distinct columns, at least one");
  return { selected, scores: Array.from(state.field("scores").floats(selected.length)) };
}

function selectorLoader(method: string): Loader {
  return (state, facts) => new SelectorModel(method, facts, loadSelection(state, facts.featureCount));
}

export const loadMRMR: Loader = selectorLoader("mrmr");
export const loadForwardSelection: Loader = selectorLoader("forward-selection");
export const loadDropConstant: Loader = selectorLoader("drop-constant");
