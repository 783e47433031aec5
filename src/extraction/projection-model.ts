import type { Matrix } from "ml-matrix";
import { judgeNearest, loadRule, type NearestRule, type Verdict } from "../classifiers/nearest-rule.js";
import { loadPrototypes, PrototypeModel, type Prototypes } from "../classifiers/prototype-model.js";
import type { Dense } from "../core/dense.js";
import type { Data, Label, Transformer } from "../core/interfaces.js";
import type { Loader, Saved } from "../core/load.js";
import type { Facts } from "../core/model.js";
import type { State } from "../core/save.js";
import type { View } from "../core/view.js";
import { applyProjection, basisMatrix, loadProjection, type Projection, transformRows } from "./projection.js";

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

  protected embed(view: View): Dense {
    return applyProjection(this.#projection, view);
  }
}

export function loadProjected(state: Saved, { featureCount }: Facts): Projected<Label> {
  const projection = loadProjection(state.field("projection"), featureCount);
  return { projection, ...loadPrototypes(state, projection.offset.length) };
}

export interface Discriminant<L extends Label> extends Projected<L> {
  readonly rule: NearestRule;
}

/** The model of DirectLDA and ShrinkageLDA. */
export class DiscriminantModel<L extends Label = Label, Options extends object = object> extends ProjectionModel<
  L,
  Options
> {
  readonly #parts: Discriminant<L>;

  constructor(method: string, facts: Facts<Options>, parts: Discriminant<L>) {
    super(method, facts, parts);
    this.#parts = parts;
    Object.freeze(this);
  }

  protected judge(features: Dense): Verdict {
    return judgeNearest(features, this.#parts.means, this.#parts.rule);
  }

  protected withPrototypes(prototypes: Prototypes<L>): DiscriminantModel<L, Options> {
    return new DiscriminantModel(this.method, this, { ...this.#parts, ...prototypes });
  }

  protected state(): State {
    return { ...this.#parts };
  }
}

export function loadDiscriminant(state: Saved, facts: Facts): Discriminant<Label> {
  return { ...loadProjected(state, facts), rule: loadRule(state.field("rule")) };
}

export function discriminantLoader(method: string): Loader {
  return (state, facts) => new DiscriminantModel(method, facts, loadDiscriminant(state, facts));
}
