// A classifier calibrates its probabilities on its training rows. Where an earlier step chose columns or features by
// those rows' labels, they look better separated than new rows will, and the probabilities are too sure. So the steps
// are fitted again in folds, and the held-out rows give a second temperature.
import { type Dense, evenlySpaced, fromMatrix, rowOf, stack, sum, tabulate } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import type { Unlabelled } from "../../data/fit.js";
import type { Classifier, Labels } from "../../data/interfaces.js";
import { encodeLabels, pick } from "../../data/labels.js";
import { DEFAULT_SEED, Random } from "../../data/random.js";
import type { View } from "../../data/view.js";
import { makeFolds, type Split } from "../../held-out/folds.js";
import { softmax } from "../../kernels/math.js";
import { logsOf } from "./temper.js";

const FOLDS = 5;
/** One number needs no more held-out rows than this, so a large table is fitted fewer times. */
const ENOUGH_ROWS = 300;
/** Probabilities are then all but equal, and still in order. */
const LEAST_INVERSE_TEMPERATURE = 1e-6;
/** The standard errors by which held-out answers must beat chance before they count for anything. */
const LEAST_EVIDENCE = 2;

/** Fits the steps on some rows of the table. */
export type Refit = (input: Unlabelled, y: Labels) => Promise<Classifier>;

/**
 * The power, at most 1, to which the model's probabilities should be raised. `input` and `y` are what it was fitted on.
 * Undefined where no fold could be fitted.
 */
export async function recalibrate(
  model: Classifier,
  input: Unlabelled,
  y: Labels,
  refit: Refit,
): Promise<number | undefined> {
  const { view, context, groupOf } = input;
  const { classes, classOf } = encodeLabels(y);
  const splits = makeFolds(classOf, classes.length, groupOf, FOLDS, new Random(DEFAULT_SEED, "recalibrate"));
  const boldness = boldnessOf(model, view);

  /** Held-out rows × classes: log probabilities, at the whole model's boldness, since a fold's own varies by chance. */
  const scoreFold = async ({ train, test }: Split): Promise<{ scores: Dense; truth: Int32Array }> => {
    const rows = view.selectRows(train);
    const part = { ...input, view: rows, groupOf: groupOf && pick(groupOf, train), context: context.silent() };
    const labels = train.map((row) => y[row]);
    const fold = await refit({ ...part, warnings: [] }, labels);
    const known = evenly(test, ENOUGH_ROWS).filter((row) => fold.classes.includes(y[row]));
    const logs = logsOf(fromMatrix(fold.predictProba(view.selectRows(known))));
    const scale = boldness / boldnessOf(fold, rows);
    const places = classes.map((label) => fold.classes.indexOf(label));
    const scores = tabulate(known.length, classes.length, (row, at) =>
      places[at] < 0 ? Number.NEGATIVE_INFINITY : scale * rowOf(logs, row)[places[at]],
    );
    return { scores, truth: pick(classOf, known) };
  };

  const scores: Dense[] = [];
  const truth: number[] = [];
  for (const [done, split] of splits.entries()) {
    if (truth.length >= ENOUGH_ROWS) break;
    context.report({ stage: "calibration", done, total: splits.length });
    try {
      const fold = await scoreFold(split);
      scores.push(fold.scores);
      truth.push(...fold.truth);
    } catch (error) {
      // A fold may be too small for steps that suit the whole table.
      if (!(error instanceof EvofeatError) || error.code === "ABORTED") throw error;
    }
  }
  context.report({ stage: "calibration", done: splits.length, total: splits.length });
  context.throwIfAborted();
  return truth.length > 1 ? chooseInverseTemperature(stack(scores), truth) : undefined;
}

function evenly(rows: readonly number[], most: number): number[] {
  return Array.from(evenlySpaced(rows.length, most), (at) => rows[at]);
}

/** How far apart a model puts the classes of its own training rows: the deviation of their log probabilities. */
function boldnessOf(model: Classifier, view: View): number {
  const sample = view.selectRows(evenly([...view.lines.keys()], ENOUGH_ROWS));
  const logs = logsOf(fromMatrix(model.predictProba(sample)));
  let total = 0;
  for (let row = 0; row < logs.rows; row++) {
    const line = rowOf(logs, row);
    const mean = sum(line) / line.length;
    total += sum(line.map((value) => (value - mean) * (value - mean)));
  }
  return Math.sqrt(total / logs.values.length) + 1e-9;
}

/**
 * That of least Brier score on the held-out scores (rows × classes). Noise can look like a weak signal in few rows, so
 * it is then shrunk by 1 − (2 ÷ z)⁴, where z is how far the rows' own classes are above chance, in standard errors.
 */
function chooseInverseTemperature(scores: Dense, truth: readonly number[]): number {
  let best = { value: 1, brier: Number.POSITIVE_INFINITY, gains: [0] };
  for (let value = 1; value >= LEAST_INVERSE_TEMPERATURE; value *= Math.SQRT1_2) {
    const shares = softmax(scores, value);
    const own = truth.map((at, row) => rowOf(shares, row)[at]);
    const brier = sum(shares.values.map((share) => share * share)) - 2 * sum(own);
    if (brier < best.brier) best = { value, brier, gains: own.map((share) => share - 1 / shares.columns) };
  }
  const { length } = truth;
  const mean = sum(best.gains) / length;
  if (!(mean > 1e-12)) return LEAST_INVERSE_TEMPERATURE;
  const squaredError = sum(best.gains.map((gain) => (gain - mean) * (gain - mean))) / (length - 1) / length;
  const doubt = (LEAST_EVIDENCE * LEAST_EVIDENCE * squaredError) / (mean * mean);
  // The whole model learned from more rows than a fold did, and has earned that much more trust.
  const value = (best.value * (1 - doubt * doubt) * FOLDS) / (FOLDS - 1);
  return Math.min(1, Math.max(value, LEAST_INVERSE_TEMPERATURE));
}
