import { batches } from "../core/batches.js";
import { type Dense, range, rowOf, stack, sum } from "../core/dense.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf, type Training } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import type { Loader } from "../core/load.js";
import type { Facts } from "../core/model.js";
import { checkOptions } from "../core/options.js";
import type { State } from "../core/save.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { classMoments, scaleRows } from "../kernels/columns.js";
import { prototypeDistances } from "../kernels/prototypes.js";
import { type ColumnMap, centreColumns, keptColumns, loadColumnMap } from "../preprocess/column-map.js";
import { calibrate, evenSample } from "./calibrate.js";
import { judgeNearest, loadRule, type NearestRule, squaredLengths, type Verdict } from "./nearest-rule.js";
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

/** With very many classes, three rows of each would still make the cost quadratic. */
function thin(rows: Int32Array): Int32Array {
  return rows.filter((_, at) => at % Math.ceil(rows.length / (2 * CALIBRATION_ROWS)) === 0);
}

function* learn<L extends Label>({ view, classes, classOf, counts }: Training<L>): Steps<Parts<L>> {
  const columns = yield* centreColumns(view);
  const varying = keptColumns(view, columns.kept);
  const { means } = yield* classMoments(varying, classOf, counts, columns.scaling);

  const sample = thin(evenSample(classOf, classes.length, CALIBRATION_ROWS));
  const sampleClasses = sample.map((row) => classOf[row]);
  const unit = sum(squaredLengths(means)) / means.rows || 1;
  const parts: Dense[] = [];
  for (const { rows } of batches(varying.selectRows(sample))) {
    parts.push(prototypeDistances(scaleRows(rows, columns.scaling), means, "euclidean"));
    yield;
  }
  const scores = stack(parts);
  for (const row of range(scores.rows)) {
    const own = sampleClasses[row];
    const line = rowOf(scores, row);
    // Left out of its class's mean, a row is n / (n − 1) times as far from it.
    line[own] *= counts[own] / Math.max(1, counts[own] - 1);
    line.set(line.map((distance) => (-distance * distance) / 2 / unit));
  }
  const rule = { distance: "euclidean", sharpness: calibrate(scores, sampleClasses).sharpness / unit } as const;
  return { columns, classes, means, rule };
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
