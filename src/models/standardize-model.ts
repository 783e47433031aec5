import type { Matrix } from "ml-matrix";
import type { Data, Transformer } from "../core/interfaces.js";
import type { Loader } from "../core/load.js";
import type { ColumnFlow, Facts } from "../core/model.js";
import { BaseModel } from "../core/model.js";
import type { State } from "../core/save.js";
import { scaleRows } from "../kernels/columns.js";
import type { ColumnMap } from "./column-map.js";
import { loadColumnMap, scalingOfAll } from "./column-map.js";
import { mapRows } from "./map-rows.js";

export type StandardizeOptions = Record<string, never>;

export class StandardizeModel extends BaseModel<StandardizeOptions> implements Transformer {
  readonly #columns: ColumnMap;

  constructor(facts: Facts<StandardizeOptions>, columns: ColumnMap) {
    super("standardize", facts);
    this.#columns = columns;
    Object.freeze(this);
  }

  /** @internal */
  override get columnFlow(): ColumnFlow {
    return "each-column";
  }

  transform(X: Data): Matrix {
    const view = this.check(X);
    const scaling = scalingOfAll(this.#columns, view.columns);
    return mapRows(view, (band) => scaleRows(band, scaling));
  }

  protected override columnsRead(): Int32Array {
    return this.#columns.kept;
  }

  protected state(): State {
    return { columns: this.#columns };
  }
}

export const loadStandardize: Loader = (state, facts) =>
  new StandardizeModel(facts, loadColumnMap(state.field("columns"), facts.featureCount));
