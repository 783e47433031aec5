// The gradient of a model's answer at each row, from the model's own parts.

import { keptColumns } from "../columns/column-map.js";
import { radialFeatures } from "../columns/radial-features.js";
import { originsOf } from "../compose/pipeline/column-flow.js";
import { applyStep } from "../compose/pipeline/model.js";
import type { Dense } from "../data/dense.js";
import { addScaled, rowOf, sum, zeros } from "../data/dense.js";
import { ifSupported } from "../data/errors.js";
import type { Transformer } from "../data/interfaces.js";
import { finish } from "../data/steps.js";
import type { View } from "../data/view.js";
import { stepsOf } from "../evaluation/model-steps.js";
import { scaleRows } from "../kernels/algebra/columns.js";
import { multiply } from "../kernels/algebra/product.js";
import { coordinates } from "../linalg/rows.js";
import type { Member } from "../methods/auto/members.js";
import type { AnswerPart } from "../models/projection.js";

/** What a model may offer. */
interface Parts {
  readonly members?: readonly Partial<Member<object>>[];
  readonly answerParts?: readonly AnswerPart[];
  answerEffects?(): Dense;
}

/** Input columns × answers, where the model is linear. */
export function linearEffects(model: object): Dense | null {
  return ifSupported(() => (model as Parts).answerEffects?.());
}

/**
 * Rows × input columns: the change in each row's contrast for one training deviation of each column. Through a step that keeps
 * columns it is that of the transformed column, as in `importance()`. Null where some part has no such gradient.
 */
export function slopesAt(model: object, view: View, contrasts: Dense): Dense | null {
  const linear = linearEffects(model);
  if (linear) return finish(coordinates(contrasts, linear));
  const [last, ...before] = stepsOf(model).reverse();
  if (before.length > 0) return slopesThrough(before.reverse(), last, view, contrasts);
  const { answerParts, members } = last as Parts;
  const total = zeros(view.rows, view.columns);
  if (answerParts) {
    for (const part of answerParts) addSlopes(total, part, view, contrasts);
    return total;
  }
  for (const { model: own, weight } of members ?? [{}]) {
    const slopes = own && weight !== undefined ? slopesAt(own, view, contrasts) : null;
    if (slopes === null) return null;
    addScaled(total.values, slopes.values, weight);
  }
  return total;
}

function slopesThrough(steps: readonly object[], last: object, view: View, contrasts: Dense): Dense | null {
  const origins = steps.map(originsOf);
  if (origins.includes(null)) return null;
  const inner = slopesAt(last, (steps as Transformer[]).reduce(applyStep, view), contrasts);
  if (inner === null) return null;
  const sources = (origins as (readonly number[])[]).reduce((earlier, later) => later.map((at) => earlier[at]));
  const slopes = zeros(view.rows, view.columns);
  for (let row = 0, at = 0; row < view.rows; row++)
    for (const column of sources) slopes.values[row * view.columns + column] = inner.values[at++];
  return slopes;
}

function addSlopes(total: Dense, { projection, slopes }: AnswerPart, view: View, contrasts: Dense): void {
  const {
    columns: { kept, scaling, deviations },
    radial,
    basis,
    mix,
  } = projection;
  const onFeatures = finish(multiply(contrasts, slopes));
  let own = finish(coordinates(mix ? finish(coordinates(onFeatures, mix)) : onFeatures, basis));
  if (radial) {
    // exp(−γ·‖z − l‖²) has the gradient 2γ·(l − z) times itself.
    const rows = keptColumns(view, kept);
    const { values } = radialFeatures(radial, rows, scaling);
    const pulls = {
      ...own,
      values: own.values.map(
        (weight, at) => 2 * radial.gamma * weight * (values[at] + radial.centre[at % own.columns]),
      ),
    };
    const scaled = scaleRows(rows, scaling);
    own = finish(coordinates(pulls, radial.landmarks));
    for (let row = 0; row < own.rows; row++) addScaled(rowOf(own, row), rowOf(scaled, row), -sum(rowOf(pulls, row)));
  }
  for (let row = 0, at = 0; row < own.rows; row++) {
    for (let j = 0; j < kept.length; j++)
      total.values[row * total.columns + kept[j]] += own.values[at++] * (deviations?.[j] ?? 1);
  }
}
