// What an explanation is of: one number for each row.
import type { Dense } from "../data/dense.js";
import { asColumn, fromMatrix, tabulate } from "../data/dense.js";
import type { Classifier, Regressor } from "../data/interfaces.js";
import type { View } from "../data/view.js";
import { log } from "../kernels/math.js";
import { argmaxOfRows } from "../linalg/rows.js";
import { dataFor } from "../models/base-model.js";

export type Explainable = Pick<Classifier, "classes" | "predictProba"> | Pick<Regressor, "predict">;

/** Rows × answers: the logarithm of each class's probability, or the one prediction. */
export function answersOf(model: Explainable, view: View): Dense {
  const rows = dataFor(model, view);
  if (!("predictProba" in model)) return asColumn(Float64Array.from(model.predict(rows)));
  const probabilities = fromMatrix(model.predictProba(rows));
  // Even a sure answer can grow more or less so.
  return { ...probabilities, values: probabilities.values.map((share) => log(share + Number.MIN_VALUE)) };
}

/**
 * Rows × answers: the weights that make one number of a row's answers. It is the prediction, or the log odds of the row's own
 * class against the others. With `isShared`, two classes give the second's against the first's for every row.
 */
export function contrastsOf(answers: Dense, isShared: boolean): Dense {
  const { rows, columns } = answers;
  const winners = argmaxOfRows(answers);
  return tabulate(rows, columns, (row, own) =>
    own === (isShared && columns === 2 ? 1 : winners[row]) ? 1 : -1 / (columns - 1),
  );
}

/** The size of some rows' effects. It has the sign of `lean` where all rows speak of one answer. */
export function overallEffect(meanSquare: number, lean: number, answers: number): number {
  return Math.sqrt(meanSquare) * (answers <= 2 && lean < 0 ? -1 : 1);
}
