import type { Matrix } from "ml-matrix";
import { sum, tabulate } from "../core/dense.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginUnlabelled, factsOf } from "../core/fit.js";
import type { Data, Labels, RunOptions, Transformer } from "../core/interfaces.js";
import type { Loader } from "../core/load.js";
import { BaseModel, type Facts } from "../core/model.js";
import { autoOr, checkOptions, flag, integer } from "../core/options.js";
import type { State } from "../core/save.js";
import { centreColumns, keptColumns } from "../preprocess/column-map.js";
import type { Resolved } from "./options.js";
import { principalAxes, requireSide } from "./principal-axes.js";
import { basisMatrix, liftProjection, loadProjection, type Projection, transformRows } from "./projection.js";
import { requireComponents } from "./subspace.js";

export interface PCAOptions {
  /** "auto" keeps every axis along which the training rows vary. */
  components?: "auto" | number;
  /** Gives each feature a variance of 1 on the training rows. */
  whiten?: boolean;
}

type Settings = Required<PCAOptions>;

/** Principal component analysis. It needs no labels. */
export class PCA extends BaseEstimator<Settings> {
  constructor(options?: PCAOptions) {
    const named = checkOptions("PCA", options, { components: autoOr(integer(1)), whiten: flag });
    super("pca", { components: "auto", whiten: false, ...named });
  }

  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<PCAModel> {
    const input = await beginUnlabelled(X, y, run);
    const { view, context } = input;
    const { whiten, components: wanted } = this.options;
    requireSide(view);
    const columns = await context.run(centreColumns(view));
    const axes = await context.run(principalAxes(keptColumns(view, columns.kept), columns.scaling));
    const components = wanted === "auto" ? axes.squares.length : wanted;
    requireComponents(components, axes.squares.length, "the rank of the training rows is");
    const variances = axes.squares.slice(0, components).map((squares) => squares / (view.rows - 1));
    const combinations = tabulate(components, components, (i, j) =>
      i !== j ? 0 : whiten ? 1 / Math.sqrt(variances[i]) : 1,
    );
    const projection = await context.run(liftProjection({ columns, axes }, combinations));
    const totalVariance = sum(axes.squares) / (view.rows - 1);
    return new PCAModel(factsOf(input, { components, whiten }), { projection, variances, totalVariance });
  }
}

interface Parts {
  readonly projection: Projection;
  readonly variances: Float64Array;
  readonly totalVariance: number;
}

export class PCAModel extends BaseModel<Resolved<Settings>> implements Transformer {
  /** The training rows' variance along each axis, with N − 1 as the divisor. */
  readonly explainedVariance: readonly number[];
  /** Each of those as a share of the variance of all columns. */
  readonly explainedVarianceRatio: readonly number[];
  readonly #parts: Parts;

  constructor(facts: Facts<Resolved<Settings>>, parts: Parts) {
    super("pca", facts);
    this.explainedVariance = Object.freeze([...parts.variances]);
    this.explainedVarianceRatio = Object.freeze(this.explainedVariance.map((value) => value / parts.totalVariance));
    this.#parts = parts;
    Object.freeze(this);
  }

  transform(X: Data): Matrix {
    return transformRows(this.#parts.projection, this.check(X));
  }

  /** One row for each input column and one column for each feature. It applies to the centred columns. */
  basis(): Matrix {
    return basisMatrix(this.#parts.projection, this.featureCount);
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
