import type { Matrix } from "ml-matrix";
import type { Dense } from "../../data/dense.js";
import type { Facts } from "../../data/facts.js";
import type { Data, Transformer } from "../../data/interfaces.js";
import { BaseModel, type Loader } from "../../models/base-model.js";
import type { Projection } from "../../models/projection.js";
import { basisMatrix, featureEffects, loadProjection, transformRows } from "../../models/projection.js";
import type { State } from "../../saved/save.js";

interface Resolved {
  components: number;
  whiten: boolean;
}

interface Parts {
  readonly projection: Projection;
  readonly variances: Float64Array;
  readonly totalVariance: number;
}

/** What `PCA` fits. */
export class PCAModel extends BaseModel<Resolved> implements Transformer {
  /** The training rows' variance along each axis, with N − 1 as the divisor. */
  readonly explainedVariance: readonly number[];
  /** Each of those as a share of the variance of all columns. */
  readonly explainedVarianceRatio: readonly number[];
  readonly #parts: Parts;

  constructor(facts: Facts<Resolved>, parts: Parts) {
    super("pca", facts);
    this.explainedVariance = Object.freeze([...parts.variances]);
    this.explainedVarianceRatio = Object.freeze(this.explainedVariance.map((value) => value / parts.totalVariance));
    this.#parts = parts;
    Object.freeze(this);
  }

  /** Each row's score on each axis. */
  transform(X: Data): Matrix {
    return transformRows([this.#parts.projection], this.check(X));
  }

  /** One row for each input column and one column for each feature. It applies to the centred columns. */
  basis(): Matrix {
    return basisMatrix(this.#parts.projection, this.featureCount);
  }

  /** @internal */
  featureEffects(): Dense {
    return featureEffects(this.#parts.projection, this.featureCount);
  }

  protected override columnsRead(): Int32Array {
    return this.#parts.projection.columns.kept;
  }

  protected state(): State {
    return { ...this.#parts };
  }
}

export const loadPCA: Loader = (state, facts) => {
  const projection = loadProjection(state.field("projection"), facts.featureCount);
  const variances = state.field("variances").floats(projection.offset.length);
  return new PCAModel(facts, {
    projection,
    variances,
    totalVariance: state.field("totalVariance").number(Number.MIN_VALUE),
  });
};
