import type { Matrix } from "ml-matrix";
import { type ColumnMap, loadColumnMap, scalingOfAll } from "../../columns/column-map.js";
import type { Facts } from "../../data/facts.js";
import type { Data, Transformer } from "../../data/interfaces.js";
import { scaleRows } from "../../kernels/algebra/columns.js";
import { BaseModel, type ColumnFlow, type Loader } from "../../models/base-model.js";
import { mapRows } from "../../models/map-rows.js";
import type { State } from "../../saved/save.js";

export type StandardizeOptions = Record<string, never>;

/** What `Standardize` fits. */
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

  /** The standardised rows. */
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
