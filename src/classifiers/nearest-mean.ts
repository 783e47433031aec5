import { batches } from "../core/batches.js";
import { type Dense, rowOf, stack, sum } from "../core/dense.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf, type Training } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import { type Encoded, pick } from "../core/labels.js";
import type { Loader } from "../core/load.js";
import type { Facts } from "../core/model.js";
import { checkOptions } from "../core/options.js";
import type { State } from "../core/save.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { classMoments, scaleRows } from "../kernels/columns.js";
import type { Scaling } from "../kernels/panel.js";
import { prototypeDistances } from "../kernels/prototypes.js";
import { type ColumnMap, centreColumns, keptColumns, loadColumnMap } from "../preprocess/column-map.js";
import { calibrate, evenSample, thin } from "./calibrate.js";
import { judgeNearest, loadRule, type NearestRule, ruleFor, squaredLengths, type Verdict } from "./nearest-rule.js";
import { loadPrototypes, PrototypeModel, type Prototypes } from "./prototype-model.js";

const CALIBRATION_ROWS = 2000;

export type NearestMeanOptions = Record<string, never>;

/** Gives each row the class whose mean is nearest. */
export class NearestMean extends BaseEstimator<NearestMeanOptions> {
  constructor(options?: NearestMeanOptions) {
    super("nearest-mean", checkOptions("NearestMean", options, {}) as NearestMeanOptions);
  }

  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<NearestMeanModel<L>> {
    const training = await beginFit(X, y, run);
    return new NearestMeanModel(factsOf(training, this.options), await training.context.run(learn(training)));
  }
}

interface Parts<L extends Label> extends Prototypes<L> {
  readonly columns: ColumnMap;
  readonly rule: NearestRule;
}

function* learn<L extends Label>(training: Training<L>): Steps<Parts<L>> {
  const { view, classes, classOf, counts } = training;
  const columns = yield* centreColumns(view);
  const varying = keptColumns(view, columns.kept);
  const { means } = yield* classMoments(varying, classOf, counts, columns.scaling);

  const sharpness = yield* leftOutSharpness(varying, columns.scaling, training, means);
  return { columns, classes, means, rule: ruleFor(means, { distance: "euclidean", sharpness }) };
}

/** The sharpness that suits nearest mean on these rows, each left out in turn, relative to the means' squared length. */
export function* leftOutSharpness(
  view: View,
  scaling: Scaling,
  { classOf, counts }: Encoded,
  means: Dense,
): Steps<number> {
  const sample = thin(evenSample(classOf, counts.length, CALIBRATION_ROWS), counts.length);
  const sampleClasses = pick(classOf, sample);
  const unit = sum(squaredLengths(means)) / means.rows || 1;
  const parts: Dense[] = [];
  for (const { rows } of batches(view.selectRows(sample))) {
    parts.push(prototypeDistances(scaleRows(rows, scaling), means, "euclidean"));
    yield;
  }
  const scores = stack(parts);
  for (const [row, own] of sampleClasses.entries()) {
    const line = rowOf(scores, row);
    // Left out of its class's mean, a row is n / (n − 1) times as far from it.
    line[own] *= counts[own] / Math.max(1, counts[own] - 1);
    line.set(line.map((distance) => (-distance * distance) / 2 / unit));
  }
  return calibrate(scores, sampleClasses).sharpness;
}

export class NearestMeanModel<L extends Label = Label> extends PrototypeModel<L, NearestMeanOptions> {
  readonly #parts: Parts<L>;

  constructor(facts: Facts<NearestMeanOptions>, parts: Parts<L>) {
    super("nearest-mean", facts, parts);
    this.#parts = parts;
    Object.freeze(this);
  }

  protected embed(view: View): Dense {
    const { kept, scaling } = this.#parts.columns;
    return scaleRows(keptColumns(view, kept), scaling);
  }

  protected judge(features: Dense): Verdict {
    return judgeNearest(features, this.#parts.means, this.#parts.rule);
  }

  protected withPrototypes(prototypes: Prototypes<L>): NearestMeanModel<L> {
    return new NearestMeanModel(this, { ...this.#parts, ...prototypes });
  }

  protected state(): State {
    const { columns, classes, means, rule } = this.#parts;
    return { columns, classes, means, rule };
  }
}

export const loadNearestMean: Loader = (state, facts) => {
  const columns = loadColumnMap(state.field("columns"), facts.featureCount);
  const rule = loadRule(state.field("rule"));
  return new NearestMeanModel(facts, { columns, rule, ...loadPrototypes(state, columns.kept.length) });
};
