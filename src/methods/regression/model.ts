import type { Matrix } from "ml-matrix";
import { type ColumnMap, loadColumnMap } from "../../columns/column-map.js";
import { loadRadialFeatures } from "../../columns/radial-features.js";
import { asColumn, type Dense, identity, rowOf, sum } from "../../data/dense.js";
import type { Facts } from "../../data/facts.js";
import type { Data, Transformer } from "../../data/interfaces.js";
import type { View } from "../../data/view.js";
import { type IntervalHead, loadIntervals } from "../../heads/interval.js";
import type { Loader } from "../../models/base-model.js";
import { type Importance, rankColumns } from "../../models/importance.js";
import {
  type AnswerPart,
  applyProjections,
  featureEffects,
  type Projection,
  transformRows,
} from "../../models/projection.js";
import { RegressorModel } from "../../models/regressor-model.js";
import type { RidgeWeights } from "../../ridge/ridge-weights.js";
import type { Saved } from "../../saved/load.js";
import type { State } from "../../saved/save.js";

export interface LinearParts {
  readonly columns: ColumnMap;
  readonly weights: RidgeWeights;
  readonly head: IntervalHead;
}

/** The model of Ridge: a weighted sum of the columns and, under the RBF kernel, of their radial features. */
export class LinearModel<Options extends object> extends RegressorModel<Options> {
  readonly #parts: LinearParts;
  readonly #projections: readonly Projection[];

  constructor(method: string, facts: Facts<Options>, { columns, weights, head }: LinearParts) {
    super(method, facts, head);
    this.#parts = { columns, weights, head };
    const { linear, radial, intercept } = weights;
    const plain = { columns, basis: asColumn(linear), mix: null, offset: Float64Array.of(-intercept) };
    const bent = radial && {
      ...plain,
      radial: radial.features,
      basis: asColumn(radial.weights),
      offset: Float64Array.of(0),
    };
    this.#projections = bent ? [bent, plain] : [plain];
    if (new.target === LinearModel) Object.freeze(this);
  }

  protected numbers(view: View): Float64Array {
    const parts = applyProjections(this.#projections, view);
    return new Float64Array(view.rows).map((_, row) => sum(rowOf(parts, row)));
  }

  /** @internal */
  get answerParts(): AnswerPart[] {
    return this.#projections.map((projection) => ({ projection, slopes: identity(1) }));
  }

  /** @internal Input columns × 1: the change in the prediction for one deviation of each column. */
  answerEffects(): Dense {
    return featureEffects(this.#projections[0], this.featureCount);
  }

  /** Every input column with the change in the prediction for one training deviation of the column, largest first. */
  importance(): Importance[] {
    return rankColumns(this.answerEffects(), this.featureNames);
  }

  protected override columnsRead(): Int32Array {
    return this.#parts.columns.kept;
  }

  protected state(): State {
    return { ...this.#parts };
  }
}

/** The model of PLS, which also gives its components' scores. */
export class ComponentModel<Options extends object> extends LinearModel<Options> implements Transformer {
  readonly #scores: Projection;

  /** `rotations` is kept columns × components. */
  constructor(facts: Facts<Options>, parts: LinearParts, rotations: Dense) {
    super("pls", facts, parts);
    this.#scores = { columns: parts.columns, basis: rotations, mix: null, offset: new Float64Array(rotations.columns) };
    Object.freeze(this);
  }

  /** Each row's score on each component. */
  transform(X: Data): Matrix {
    return transformRows([this.#scores], this.check(X));
  }

  /** @internal */
  featureEffects(): Dense {
    return featureEffects(this.#scores, this.featureCount);
  }

  protected override state(): State {
    return { ...super.state(), rotations: this.#scores.basis };
  }
}

function loadParts(state: Saved, featureCount: number): LinearParts {
  const columns = loadColumnMap(state.field("columns"), featureCount);
  const saved = state.field("weights");
  const radial = saved.field("radial").ifPresent((field) => {
    const features = loadRadialFeatures(field.field("features"), columns.kept.length);
    return { features, weights: field.field("weights").floats(features.squares.length) };
  });
  const weights = {
    linear: saved.field("linear").floats(columns.kept.length),
    radial,
    intercept: saved.field("intercept").number(),
  };
  return { columns, weights, head: loadIntervals(state.field("head")) };
}

export const loadRidge: Loader = (state, facts) =>
  new LinearModel("ridge", facts, loadParts(state, facts.featureCount));

export const loadPLS: Loader = (state, facts) => {
  const parts = loadParts(state, facts.featureCount);
  return new ComponentModel(facts, parts, state.field("rotations").dense({ rows: parts.columns.kept.length }));
};
