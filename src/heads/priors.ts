// A model's probabilities follow its usual priors. By Bayes' rule, other priors only multiply each class's odds.

import { argmax, type Dense, isList, rowOf, sum } from "../data/dense.js";
import { EvofeatError, show } from "../data/errors.js";
import type { Label, Priors } from "../data/interfaces.js";
import { between, either, oneOf, type Rule } from "../data/options.js";
import { log } from "../kernels/math.js";
import type { Saved } from "../saved/load.js";

/** A probability that underflowed to 0 is taken for this, so that it can rise again. */
const LEAST_PROBABILITY = 1e-300;

/** The priors that a model's probabilities follow unless others are asked for. */
export interface ClassPriors {
  readonly usual: "training" | "equal";
  /** The classes' training rows. Null where the model has no record of them. */
  readonly counts: Int32Array | null;
}

/** The same, during a fit. */
export interface KnownPriors {
  readonly usual: ClassPriors["usual"];
  readonly counts: ArrayLike<number>;
}

export const priorsRule: Rule = either(oneOf("training", "equal"), {
  expected: "a share for each label, such as { healthy: 0.99, ill: 0.01 }",
  accepts: (value) => {
    const shares = typeof value !== "object" || isList(value) ? [] : entriesOf(value ?? {}).map(([, share]) => share);
    return shares.every(between(0, Number.MAX_VALUE).accepts) && shares.some((share) => share > 0);
  },
});

function entriesOf(shares: object): [Label, number][] {
  return shares instanceof Map ? [...shares] : Object.entries(shares);
}

/** What each class's odds are to be multiplied by, at most 1. Null where they stay as they are. */
export function oddsFactors(
  known: ClassPriors | undefined,
  classes: readonly Label[],
  asked: Priors | undefined,
): Float64Array | null {
  if (asked === undefined || asked === known?.usual) return null;
  if (known === undefined || (known.counts === null && (known.usual === "training" || asked === "training"))) {
    const reason = known
      ? "was saved without its classes' sizes. Fit it again"
      : "ends in a classifier of your own. Leave it out";
    throw new EvofeatError("UNSUPPORTED", `The option priors cannot be obeyed: this model ${reason}.`, {
      option: "priors",
    });
  }
  const sharesOf = (priors: Priors): Float64Array => {
    if (typeof priors !== "string") return namedShares(priors, classes);
    return priors === "equal"
      ? new Float64Array(classes.length).fill(1)
      : Float64Array.from(known.counts as Int32Array);
  };
  const usual = sharesOf(known.usual);
  const factors = sharesOf(asked).map((share, own) => share / usual[own]);
  const largest = factors[argmax(factors)];
  return factors.every((factor) => factor === largest) ? null : factors.map((factor) => factor / largest);
}

function namedShares(priors: object, classes: readonly Label[]): Float64Array {
  const shares = new Map(entriesOf(priors).map(([label, share]) => [String(label), share]));
  const names = new Set(classes.map(String));
  const stray = [...shares.keys()].find((name) => !names.has(name));
  const missing = classes.find((label) => !shares.has(String(label)));
  if (stray === undefined && missing === undefined)
    return Float64Array.from(names, (name) => shares.get(name) as number);
  const fault =
    stray === undefined
      ? `has no share for the class ${show(missing)}`
      : `names ${show(stray)}, which is no class of the model`;
  throw new EvofeatError(
    "INVALID_OPTION",
    `The option priors ${fault}. Give one share for each of its ${classes.length} classes.`,
    { option: "priors" },
  );
}

/** Probabilities (rows × classes) with each class's odds multiplied by its factor. */
export function reweigh(probabilities: Dense, factors: Float64Array | null): Dense {
  if (factors === null) return probabilities;
  const values = probabilities.values.map(
    (share, at) => Math.max(share, LEAST_PROBABILITY) * factors[at % factors.length],
  );
  const odds = { ...probabilities, values };
  for (let row = 0; row < odds.rows; row++) {
    const line = rowOf(odds, row);
    const total = sum(line);
    for (let own = 0; own < line.length; own++) line[own] /= total;
  }
  return odds;
}

/** The class that a new one of this many rows is treated as: the nearest in size, since a head is never extrapolated. */
export function classOfLikeSize(priors: ClassPriors | undefined, rows: number): number {
  return !priors?.counts ? 0 : argmax(priors.counts.map((count) => -Math.abs(count - rows)));
}

export function loadPriors(saved: Saved, classCount: number): ClassPriors {
  const counts = saved.field("counts").optional((field) => field.indices(Number.POSITIVE_INFINITY, classCount));
  saved.field("counts").require(!counts?.includes(0), "positive");
  return { usual: saved.field("usual").matching(oneOf("training", "equal")), counts };
}

/** Probabilities as scores for a further head. */
export function logsOf(probabilities: Dense): Dense {
  return { ...probabilities, values: probabilities.values.map((share) => log(Math.max(share, LEAST_PROBABILITY))) };
}
