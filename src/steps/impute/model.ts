import type { Matrix } from "ml-matrix";
import type { Facts } from "../../data/facts.js";
import type { DataWithGaps, Transformer } from "../../data/interfaces.js";
import { toView } from "../../data/to-view.js";
import { BaseModel, type ColumnFlow, type Loader } from "../../models/base-model.js";
import { mapRows } from "../../models/map-rows.js";
import type { State } from "../../saved/save.js";

/** The options of `Impute`. */
export interface ImputeOptions {
  /** What fills a column's missing cells. Default "mean". */
  strategy?: "mean" | "median" | "most-frequent";
}

/** What `Impute` fits. */
export class ImputeModel extends BaseModel<Required<ImputeOptions>> implements Transformer {
  readonly #fills: Float64Array;

  constructor(facts: Facts<Required<ImputeOptions>>, fills: Float64Array) {
    super("impute", facts);
    this.#fills = fills;
    Object.freeze(this);
  }

  /** @internal */
  override get columnFlow(): ColumnFlow {
    return "each-column";
  }

  /** The rows, with their missing cells filled. */
  transform(X: DataWithGaps): Matrix {
    const fills = this.#fills;
    return mapRows(toView(X, { columns: this.featureCount, missing: true }), (band) => {
      const copy = band.toDense();
      const { values } = copy;
      for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) values[at] = fills[at % fills.length];
      return copy;
    });
  }

  protected state(): State {
    return { fills: this.#fills };
  }
}

export const loadImpute: Loader = (state, facts) =>
  new ImputeModel(facts, state.field("fills").floats(facts.featureCount));
