import { pickValues, sum } from "../../../data/dense.js";
import { type Measured, rootMeanSquare } from "../../../data/measured.js";
import { fitIntervals } from "../../../heads/interval.js";
import type { Folds } from "../../../held-out/folds.js";
import { CROSS_VALIDATED_VARIANCE } from "../../../held-out/folds.js";
import { inRowOrder } from "../../../held-out/regression-errors.js";
import { exp, log } from "../../../kernels/math.js";
import type { BaseModel } from "../../../models/base-model.js";
import { LinearModel } from "../../regression/model.js";
import { LEAST_WEIGHT } from "../bagged-selection.js";
import { NO_FACTS } from "../ensemble.js";
import type { Member } from "../members.js";

// Among fifty candidates, some fit noise by chance. So the ensemble must itself beat the targets' mean on held-out rows,
// and the two are weighted by how likely each makes those rows.

/** The members start with these log odds against them, since their held-out errors on noise are still a little too small. */
const DOUBT = 3;

/**
 * The members, heaviest first, with the mean among them if it has any weight, and the held-out errors of them all.
 * `errors` are those of the members alone.
 */
export function hedged(
  members: readonly Member<BaseModel>[],
  errors: Float64Array,
  target: Measured,
  folds: Folds<Measured>,
  maxMembers: number,
): { members: readonly Member<BaseModel>[]; errors: Float64Array } {
  const {
    groupOf,
    target: { values },
  } = folds.sample;
  const ofMean = inRowOrder(
    folds,
    folds.folds.map(({ rows, test }) => {
      const mean = sum(pickValues(values, rows)) / rows.length;
      return pickValues(values, test).map((value) => mean - value);
    }),
  );
  // Normal errors on n independent rows have a likelihood in proportion to their RMSE to the power −n.
  // Rows of folds are worth fewer.
  const count = new Set(groupOf ?? values.keys()).size / CROSS_VALIDATED_VARIANCE;
  const weight = 1 / (1 + exp(count * log(rootMeanSquare(ofMean) / rootMeanSquare(errors)) - DOUBT));
  if (!(weight >= LEAST_WEIGHT)) return { members, errors };

  const all = [
    ...members.map((member) => ({ ...member, weight: (1 - weight) * member.weight })),
    { name: "mean", weight, model: meanModel(members[0].model, target, ofMean) },
  ];
  const kept = all
    .sort((a, b) => b.weight - a.weight)
    .filter((member, place) => place === 0 || (place < maxMembers && member.weight >= LEAST_WEIGHT));
  const total = sum(kept.map((member) => member.weight));
  const share = (kept.find(({ name }) => name === "mean")?.weight ?? 0) / total;
  return {
    members: kept.map((member) => ({ ...member, weight: member.weight / total })),
    errors: errors.map((error, row) => (1 - share) * error + share * ofMean[row]),
  };
}

/** Ridge regression at an endless penalty, on a column that another member reads too. */
function meanModel({ featureCount, requiredIndex }: BaseModel, target: Measured, errors: Float64Array): BaseModel {
  const [zero, options] = [Float64Array.of(0), { penalty: Number.MAX_VALUE, kernel: "linear" }];
  const columns = {
    kept: requiredIndex.slice(0, 1),
    scaling: { rootFrom: null, centre: zero, factor: zero },
    deviations: zero,
  };
  const weights = { linear: zero, intercept: sum(target.values) / target.values.length };
  return new LinearModel(
    "ridge",
    { ...NO_FACTS, featureCount, options },
    { columns, weights, head: fitIntervals(errors, target) },
  );
}
