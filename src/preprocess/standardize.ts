import type { Matrix } from "ml-matrix";
import { BaseEstimator } from "../core/estimator.js";
import { beginUnlabelled, factsOf } from "../core/fit.js";
import type { Data, Labels, RunOptions, Transformer } from "../core/interfaces.js";
import type { Loader } from "../core/load.js";
import { BaseModel, type Facts } from "../core/model.js";
import { checkOptions } from "../core/options.js";
import type { State } from "../core/save.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { classMoments, scaleRows } from "../kernels/columns.js";
import type { Scaling } from "../kernels/panel.js";
import { type ColumnMap, centreColumns, keptColumns, loadColumnMap } from "./column-map.js";
import { mapRows } from "./map-rows.js";

export type StandardizeOptions = Record<string, never>;

/** Gives each column mean 0 and deviation 1. A column that was constant becomes 0. */
export class Standardize extends BaseEstimator<StandardizeOptions> {
  constructor(options?: StandardizeOptions) {
    super("standardize", checkOptions("Standardize", options, {}) as StandardizeOptions);
  }

  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<StandardizeModel> {
    const input = await beginUnlabelled(X, y, run);
    return new StandardizeModel(factsOf(input, this.options), await input.context.run(standardizeColumns(input.view)));
  }
}

/** Keeps the columns that vary, centres them, and divides them by their population deviations. */
export function* standardizeColumns(view: View): Steps<ColumnMap> {
  const { kept, scaling } = yield* centreColumns(view);
  const varying = keptColumns(view, kept);
  const { squares } = yield* classMoments(varying, new Int32Array(view.rows), Int32Array.of(view.rows), scaling);
  return { kept, scaling: { ...scaling, factor: squares.map((total) => 1 / Math.sqrt(total / view.rows)) } };
}

/** The scaling of all the columns, in which those that were set aside become 0. */
export function scalingOfAll({ kept, scaling }: ColumnMap, columns: number): Scaling {
  const [centre, factor] = [new Float64Array(columns), new Float64Array(columns)];
  for (const [at, column] of kept.entries()) {
    centre[column] = scaling.centre[at];
    factor[column] = scaling.factor[at];
  }
  return { ...scaling, centre, factor };
}

export class StandardizeModel extends BaseModel<StandardizeOptions> implements Transformer {
  readonly #columns: ColumnMap;

  constructor(facts: Facts<StandardizeOptions>, columns: ColumnMap) {
    super("standardize", facts);
    this.#columns = columns;
    Object.freeze(this);
  }

  transform(X: Data): Matrix {
    const view = this.check(X);
    const scaling = scalingOfAll(this.#columns, view.columns);
    return mapRows(view, (band) => scaleRows(band, scaling));
  }

  protected state(): State {
    return { columns: this.#columns };
  }
}

export const loadStandardize: Loader = (state, facts) =>
  new StandardizeModel(facts, loadColumnMap(state.field("columns"), facts.featureCount));
