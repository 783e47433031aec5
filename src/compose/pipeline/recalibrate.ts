// A classifier calibrates its probabilities on its training rows. Where an earlier step chose columns or features by
// those rows' labels, they look better separated than new rows will, and the probabilities are too sure. So the steps
// are fitted again in folds, and the held-out rows give a second head.

import { type Dense, evenlySpaced, fromMatrix, rowOf, stack, sum } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import type { FitInput, Training } from "../../data/fit.js";
import type { Classifier, Regressor } from "../../data/interfaces.js";
import type { Fold } from "../../data/labels.js";
import type { Measured } from "../../data/measured.js";
import { DEFAULT_SEED } from "../../data/random.js";
import { selectRows, type Table } from "../../data/table.js";
import type { View } from "../../data/view.js";
import { fitHead, headOf } from "../../heads/fit-head.js";
import type { Head } from "../../heads/head.js";
import { fitIntervals, type IntervalHead } from "../../heads/interval.js";
import { type ClassPriors, logsOf } from "../../heads/priors.js";
import { type Folds, innerFolds } from "../../held-out/folds.js";
import { heldOutOf } from "../../held-out/held-out.js";
import { log } from "../../kernels/math.js";
import { scaleEachRow } from "../../linalg/rows.js";
import type { ClassifierModel } from "../../models/classifier-model.js";

/** A head needs no more held-out rows than this, so a large table is fitted fewer times. */
const ENOUGH_ANSWERS = 300;

/**
 * The head for the logarithms of the model's probabilities, which follow the `usual` priors. `training` is what it was
 * fitted on, and `refit` fits the same steps on some of those rows. Undefined where no fold could be fitted.
 */
export async function recalibrate(
  model: Classifier,
  training: Training,
  usual: ClassPriors["usual"],
  refit: (part: Training) => Promise<Classifier>,
): Promise<Head | undefined> {
  const { view, target } = training;
  const spread = spreadOf(model, view);
  const refitted = await answersOfRefits(training, refit, (own, part, test) => {
    // A fold's own temperature varies by chance, so its scores are brought to the whole model's spread.
    const factor = spread / spreadOf(own, part.view);
    return scaleEachRow(evidenceOf(own, view.selectRows(test)), () => factor);
  });
  if (refitted === null) return undefined;
  const { folds, answers } = refitted;

  const found = fitHead(heldOutOf(refitted, stack(answers)));
  // The whole model learned from more rows than a fold did, and has earned that much more trust. But a second head is
  // there to make a model less sure, and never more.
  const earned = (found.inverseTemperature * view.rows) / folds[0].rows.length;
  const calibration = { ...found, inverseTemperature: Math.min(1, earned) };
  const { inverseTemperature, offsets } = headOf(calibration, { counts: target.counts, usual });
  // The scores hold the last step's priors already.
  return {
    inverseTemperature,
    offsets: offsets.map((offset, own) => offset - (usual === "training" ? log(target.counts[own]) : 0)),
  };
}

/** The same for a regressor, whose own held-out errors are too small for the same reason. */
export async function refitIntervals(
  training: FitInput<Measured>,
  refit: (part: Training) => Promise<Regressor>,
): Promise<IntervalHead | undefined> {
  const { view, target } = training;
  const refitted = await answersOfRefits(training, refit, (own, _, test) =>
    own.predict(view.selectRows(test)).flatMap((value, at) => (value === null ? [] : value - target.values[test[at]])),
  );
  const errors = Float64Array.from(refitted?.answers.flat() ?? []);
  return errors.length > 0 ? fitIntervals(errors, target) : undefined;
}

/** The folds that could be fitted, with what each one's model makes of its held-out rows. Null where there is none. */
async function answersOfRefits<Model, Answers>(
  training: Training,
  refit: (part: Training) => Promise<Model>,
  answer: (model: Model, part: Table, test: Int32Array) => Answers,
): Promise<(Folds & { answers: Answers[] }) | null> {
  const { context } = training;
  const all = innerFolds(training, { seed: DEFAULT_SEED, enoughAnswers: ENOUGH_ANSWERS });
  if (all === null) return null;
  const [folds, answers]: [Fold[], Answers[]] = [[], []];
  for (const [done, fold] of all.folds.entries()) {
    context.report({ stage: "calibration", done, total: all.folds.length });
    const part = selectRows(training, fold.rows.slice().sort());
    try {
      answers.push(
        answer(await refit({ ...training, ...part, context: context.silent(), warnings: [] }), part, fold.test),
      );
      folds.push(fold);
    } catch (error) {
      // A fold may be too small for steps that suit the whole table.
      if (!(error instanceof EvofeatError) || error.code === "ABORTED") throw error;
    }
  }
  context.report({ stage: "calibration", done: all.folds.length, total: all.folds.length });
  context.throwIfAborted();
  return folds.length > 0 ? { ...all, folds, answers } : null;
}

/** Rows × classes: log probabilities with no prior in them. */
function evidenceOf(model: Classifier, rows: View): Dense {
  return logsOf(fromMatrix((model as ClassifierModel).predictProba(rows, { priors: "equal" })));
}

/** How far apart a model puts the classes of its own training rows: the deviation of a row's evidence. */
function spreadOf(model: Classifier, view: View): number {
  const logs = evidenceOf(model, view.selectRows(evenlySpaced(view.rows, ENOUGH_ANSWERS)));
  let total = 0;
  for (let row = 0; row < logs.rows; row++) {
    const line = rowOf(logs, row);
    const mean = sum(line) / line.length;
    total += sum(line.map((value) => (value - mean) * (value - mean)));
  }
  return Math.sqrt(total / logs.values.length) + 1e-9;
}
