import type { Dense } from "../data/dense.js";
import { asColumn, evenlySpaced, pickRows, range } from "../data/dense.js";
import { EvofeatError, show } from "../data/errors.js";
import type { DataWithGaps } from "../data/interfaces.js";
import type { Profile } from "../data/profile.js";
import { toView } from "../data/to-view.js";
import { View } from "../data/view.js";
import { meanRow } from "../linalg/rows.js";
import { BaseModel } from "../models/base-model.js";
import type { Importance } from "../models/importance.js";
import { rankColumns } from "../models/importance.js";
import { guarded } from "../models/profile/wild-cells.js";
import type { Explainable } from "./answers.js";
import { answersOf, contrastsOf, overallEffect } from "./answers.js";
import type { Probe } from "./replacement.js";
import { columnReplacements } from "./replacement.js";
import { linearEffects, slopesAt } from "./slopes.js";
import { windowReplacements } from "./windows.js";

/** Gradients are taken at this many rows, evenly spaced, and single columns are replaced in this many. */
const [MOST_ROWS, MOST_REPLACED_ROWS] = [64, 8];
const MOST_CELLS = 1 << 22;

/**
 * Every input column with its effect on the model's answers for these rows, largest first.
 *
 * For several rows, a weight is the effect of one deviation of the column, as in `importance()`, which a linear model gives
 * exactly. Curves and pictures are otherwise judged by runs of columns and by patches. For one row, a weight is what the
 * column's value adds, beside its mean's, to the prediction or to the log odds of the class that the row gets.
 */
export function explain(model: Explainable, X: DataWithGaps): Importance[] {
  if (!("predictProba" in Object(model) ? "classes" in model : "predict" in Object(model))) {
    throw new EvofeatError(
      "INVALID_OPTION",
      `explain was given ${show(model)} with no predict. Pass a fitted classifier or regressor.`,
    );
  }
  const own = model instanceof BaseModel ? model : undefined;
  const view = toView(X, { columns: own?.featureCount, shape: own?.shape, missing: true });
  const linear = linearEffects(model);
  const effects = linear && view.rows > 1 ? linear : asColumn(effectsOf(probeOf(model, view), linear !== null));
  return rankColumns(effects, own?.featureNames ?? null);
}

function effectsOf(probe: Probe, isLinear: boolean): Float64Array {
  const { model, rows, contrasts, centre } = probe;
  const own = model instanceof BaseModel ? model : undefined;
  const shape = own?.shape.kind === "plain" ? undefined : own?.shape;
  const required = own?.requiredIndex ?? range(rows.columns);
  // A panel picked from a curve has no neighbours left to stand in for its columns.
  const hasNeighbours =
    (shape !== undefined || own?.profile?.guard?.isOrdered === true) && 2 * required.length > rows.columns;
  if (hasNeighbours && !isLinear)
    return windowReplacements(probe, shape ?? { channels: 1, length: rows.columns, interleaved: false });
  const slopes = slopesAt(model, View.of(rows), contrasts);
  if (slopes && rows.rows > 1) return overRows(slopes, contrasts.columns);
  const some = evenlySpaced(rows.rows, MOST_REPLACED_ROWS);
  const widths = spreadOver(
    own,
    ({ low, high }) => high.map((value, at) => value - low[at]),
    centre.map(() => 1),
  );
  const estimates = slopes?.values.map((slope, at) =>
    widths[at] > 0 ? (slope * (rows.values[at] - centre[at])) / widths[at] : 0,
  );
  return columnReplacements(
    { ...probe, rows: pickRows(rows, some), contrasts: pickRows(contrasts, some) },
    required,
    estimates,
  );
}

function overRows({ rows, columns, values }: Dense, answers: number): Float64Array {
  const [totals, squares] = [new Float64Array(columns), new Float64Array(columns)];
  for (let row = 0, at = 0; row < rows; row++) {
    for (let j = 0; j < columns; j++, at++) {
      totals[j] += values[at];
      squares[j] += values[at] * values[at];
    }
  }
  return squares.map((square, at) => overallEffect(square / rows, totals[at], answers));
}

/** Puts what the model's profile says of its columns into `others`, which has a value for every column. */
function spreadOver(
  model: BaseModel | undefined,
  read: (profile: Profile) => Float64Array,
  others: Float64Array,
): Float64Array {
  const profile = model?.profile;
  for (const [at, value] of profile ? read(profile).entries() : []) others[profile?.columns?.[at] ?? at] = value;
  return others;
}

function probeOf(model: Explainable, view: View): Probe {
  const own = model instanceof BaseModel ? model : undefined;
  if (view.rows === 1 && own?.profile === undefined) {
    throw new EvofeatError(
      "UNSUPPORTED",
      "This model does not know its training rows' means, which one row is held against. Pass several rows, or fit it again.",
    );
  }
  const most = Math.min(MOST_ROWS, Math.max(2, Math.floor(MOST_CELLS / view.columns)));
  const rows = guarded(view.selectRows(evenlySpaced(view.rows, most)), own?.profile).toDense();
  const means = meanRow(view.complete ? rows : { ...rows, values: rows.values.map((value) => value || 0) });
  const centre = spreadOver(
    own,
    ({ guard, low, high }) => guard?.centre ?? low.map((value, at) => value / 2 + high[at] / 2),
    means,
  );
  // A missing cell says nothing, as its mean does.
  if (!view.complete)
    for (const [at, value] of rows.values.entries())
      if (Number.isNaN(value)) rows.values[at] = centre[at % rows.columns];
  return { model, rows, centre, contrasts: contrastsOf(answersOf(model, View.of(rows)), view.rows > 1) };
}
