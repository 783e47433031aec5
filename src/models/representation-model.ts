import { Matrix } from "ml-matrix";
import type { Dense } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import type { Facts } from "../data/facts.js";
import type { Data, Transformer } from "../data/interfaces.js";
import type { Rule, Rules } from "../data/options.js";
import { finish, type Steps } from "../data/steps.js";
import { View } from "../data/view.js";
import { mapAll, mapEachRow, mapEntries, type RowMap } from "../kernels/representations/row-map.js";
import { Saved } from "../saved/load.js";
import type { State } from "../saved/save.js";
import { BaseModel } from "./base-model.js";

/** Four gigabytes of features, from rows that may be far smaller. */
const MOST_NEW_CELLS = 1 << 29;

const fitted = new WeakMap<View, { model: RepresentationModel; features: Dense }>();

/** A model that maps each row by itself to a row of features. */
export abstract class RepresentationModel<Options extends object = object>
  extends BaseModel<Options>
  implements Transformer
{
  /** The columns that `transform` gives. */
  readonly outputCount: number;
  readonly #map: RowMap;
  readonly #state: State;

  /** `state` is what the loader needs beside the options. */
  constructor(method: string, facts: Facts<Options>, map: RowMap, state: State = {}) {
    super(method, facts);
    this.outputCount = map.outputCount;
    this.#map = map;
    this.#state = state;
    Object.freeze(this);
  }

  /** @internal `transform` for evofeat's own use: from checked rows of the model's width to rows × `outputCount`. */
  static *represent(model: RepresentationModel, view: View): Steps<View> {
    if (RepresentationModel.keepsSparse(model, view)) return yield* mapEntries(view, model.#map);
    model.#requireRoom(view);
    const known = fitted.get(view);
    fitted.delete(view);
    return View.of(known?.model === model ? known.features : yield* mapAll(view, model.#map));
  }

  /** @internal */
  static keepsSparse(model: RepresentationModel, view: View): boolean {
    return model.#map.keepsZeros === true && view.isSparse;
  }

  /** @internal Keeps the features that a fit has made of its own rows, for the first `represent` of that very view. */
  static remember(model: RepresentationModel, view: View, features: Dense): void {
    fitted.set(view, { model, features });
  }

  /** @internal Throws what `transform` would throw for these rows, and keeps no result. */
  static rehearse(model: RepresentationModel, view: View): Steps<unknown> {
    return RepresentationModel.keepsSparse(model, view)
      ? mapEntries(view, model.#map)
      : mapEachRow(view, model.#map, () => {});
  }

  /** The features, with one row for each row of X. */
  transform(X: Data): Matrix {
    const view = this.check(X);
    this.#requireRoom(view);
    const result = new Matrix(view.rows, this.outputCount);
    finish(mapEachRow(view, this.#map, (row, values) => result.setRow(row, values)));
    return result;
  }

  protected state(): State {
    return this.#state;
  }

  #requireRoom(view: View): void {
    const { rows, columns } = view;
    if (this.outputCount >= columns) view.requireExpandable();
    if (rows * (this.outputCount - columns) <= MOST_NEW_CELLS) return;
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `${rows} rows of ${this.outputCount} features need more than 4 GiB. Pass fewer rows at a time, or ask for fewer features.`,
    );
  }
}

/** A saved model's facts, once its options have passed the estimator's rules. */
export function withCheckedOptions<Options extends object>(
  facts: Facts<never>,
  rules: Rules<Options>,
): Facts<Required<Options>> {
  const options = new Saved(facts.options, "model.options");
  for (const [name, rule] of Object.entries<Rule>(rules)) options.field(name).matching(rule);
  return facts;
}
