import { keptColumns } from "../../columns/column-map.js";
import { warnOfMixedUnits } from "../../columns/mixed-units.js";
import { centreColumns } from "../../columns/varying-columns.js";
import { groupSizes } from "../../data/copies.js";
import { evenlySpaced } from "../../data/dense.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf, type Training } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import { evenSample, pick } from "../../data/labels.js";
import { checkOptions } from "../../data/options.js";
import type { Steps } from "../../data/steps.js";
import { judge, nearestOf } from "../../heads/fit-nearest.js";
import { genuineDistances } from "../../heads/rejection.js";
import { leavePointsOut } from "../../held-out/leave-one-out.js";
import { relativeDistances } from "../../held-out/products.js";
import { classMoments, scaleRows } from "../../kernels/algebra/columns.js";
import { unbounded } from "../../kernels/panel.js";
import { meanRow, shiftRows } from "../../linalg/rows.js";
import { finishFit } from "../../models/finish-fit.js";
import { NearestMeanModel, type NearestMeanOptions, type NearestMeanParts } from "./nearest-mean-model.js";

const CALIBRATION_ROWS = 2000;
/** Those rows are copied, so very wide tables get fewer. */
const MOST_COPIED_CELLS = 1 << 23;

/** Gives each row the class whose mean is nearest. */
export class NearestMean extends BaseEstimator<NearestMeanOptions> {
  constructor(options?: NearestMeanOptions) {
    super("nearest-mean", checkOptions("NearestMean", options, {}) as NearestMeanOptions);
  }

  /** Learns to tell the classes of y apart. */
  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<NearestMeanModel<L>> {
    const training = await beginFit(X, y, run);
    const parts = await training.context.run(learn(training, run?.groups === undefined));
    return finishFit(training, new NearestMeanModel(factsOf(training, this.options), parts));
  }
}

function* learn<L extends Label>(training: Training<L>, areGroupsCopies: boolean): Steps<NearestMeanParts<L>> {
  const { view, target } = training;
  const { classes, classOf, counts } = target;
  const columns = yield* centreColumns(view);
  const varying = keptColumns(view, columns.kept);
  const { means } = yield* classMoments(varying, classOf, counts, columns.scaling);

  yield* warnOfMixedUnits(training, columns, false);
  const most = Math.min(CALIBRATION_ROWS, Math.ceil(MOST_COPIED_CELLS / Math.max(varying.columns, counts.length)));
  const sample = evenSample(classOf, counts.length, most);
  const rows = pick(sample, evenlySpaced(sample.length, 2 * most));
  const centre = meanRow(means);
  const [points, prototypes] = [scaleRows(varying.selectRows(rows), unbounded(columns.scaling)), means].map((part) =>
    shiftRows(part, () => centre),
  );
  const sizes = groupSizes(training);
  const copies = Array.from(rows, (row) => sizes[row]);
  const held = yield* leavePointsOut(points, { classOf: pick(classOf, rows), counts, copies }, prototypes, 0);
  const distances = relativeDistances(held.answers, held.answers.squares, "euclidean");
  // A row's group is left out as so many copies of it. Other groups are not that, and set no honest limit.
  const genuine = areGroupsCopies ? genuineDistances(distances, held.truth, counts, "euclidean") : null;
  return {
    columns,
    classes,
    counts,
    ...nearestOf({ means, counts }, judge(held, { distance: "euclidean" }).calibration, genuine),
  };
}
