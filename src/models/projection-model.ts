import type { Matrix } from "ml-matrix";
import { type Dense, joinColumns, joinIndices } from "../data/dense.js";
import type { Facts } from "../data/facts.js";
import type { Data, Label, Transformer } from "../data/interfaces.js";
import type { View } from "../data/view.js";
import { applyProjections, featureEffects, type Projection, transformRows } from "./projection.js";
import { PrototypeModel, type Prototypes } from "./prototype-model.js";

/** A prototype model whose features are those of one or more projections of the same columns, side by side. */
export abstract class ProjectionModel<L extends Label, Options extends object>
  extends PrototypeModel<L, Options>
  implements Transformer
{
  readonly #projections: readonly Projection[];

  constructor(method: string, facts: Facts<Options>, prototypes: Prototypes<L>, projections: readonly Projection[]) {
    super(method, facts, prototypes);
    this.#projections = projections;
  }

  /** The features, with one row for each row of X. They are linear in the scaled columns near their training range. */
  transform(X: Data): Matrix {
    return transformRows(this.#projections, this.check(X));
  }

  /** One row for each input column and one column for each feature. It applies to the scaled and centred columns. */
  abstract basis(): Matrix;

  protected override columnsRead(): Int32Array {
    return joinIndices(this.#projections.map(({ columns }) => columns.kept));
  }

  /** @internal */
  featureEffects(): Dense {
    return joinColumns(this.#projections.map((projection) => featureEffects(projection, this.featureCount)));
  }

  protected embed(view: View): Dense {
    return applyProjections(this.#projections, view);
  }
}
