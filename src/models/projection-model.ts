import type { Matrix } from "ml-matrix";
import type { Dense } from "../core/dense.js";
import type { Data, Label, Transformer } from "../core/interfaces.js";
import type { Saved } from "../core/load.js";
import type { Facts } from "../core/model.js";
import type { View } from "../core/view.js";
import {
  applyProjection,
  basisMatrix,
  featureEffects,
  loadProjection,
  type Projection,
  transformRows,
} from "./projection.js";
import { loadPrototypes, PrototypeModel, type Prototypes } from "./prototype-model.js";

export interface Projected<L extends Label> extends Prototypes<L> {
  readonly projection: Projection;
}

/** A prototype model whose features are a linear projection. */
export abstract class ProjectionModel<L extends Label, Options extends object>
  extends PrototypeModel<L, Options>
  implements Transformer
{
  readonly #projection: Projection;

  constructor(method: string, facts: Facts<Options>, parts: Projected<L>) {
    super(method, facts, parts);
    this.#projection = parts.projection;
  }

  transform(X: Data): Matrix {
    return transformRows(this.#projection, this.check(X));
  }

  /** One row for each input column and one column for each feature. It applies to the scaled and centred columns. */
  basis(): Matrix {
    return basisMatrix(this.#projection, this.featureCount);
  }

  protected override columnsRead(): Int32Array {
    return this.#projection.columns.kept;
  }

  /** @internal */
  featureEffects(): Dense {
    return featureEffects(this.#projection, this.featureCount);
  }

  protected embed(view: View): Dense {
    return applyProjection(this.#projection, view);
  }
}

export function loadProjected(state: Saved, { featureCount }: Facts): Projected<Label> {
  const projection = loadProjection(state.field("projection"), featureCount);
  return { projection, ...loadPrototypes(state, projection.offset.length) };
}
