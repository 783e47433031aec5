import { argmax, type Dense, range, sum } from "../../data/dense.js";
import { finish } from "../../data/steps.js";
import { errorsOf } from "../../heads/head.js";
import { softmax } from "../../kernels/math.js";
import { squaredLengths } from "../../linalg/rows.js";
import { usualPriors } from "../../methods/class-weight.js";
import { loadMemory } from "../../methods/online/examples.js";
import { loadOnlineSettings } from "../../methods/online/model.js";
import { learnRule, leavable } from "../../methods/online/rule.js";
import { type Opened, Saved } from "../load.js";
import type { State } from "../save.js";

/** Version 3 gives each classifier a head and its priors. Those made here give the same answers, to the last bit. */
export function toVersion3(model: Opened): Saved {
  const { method, facts } = model;
  const state = withBoundsRenamed(model.state);
  const weighted = { usual: usualPriors(Object(facts.options).classWeight), counts: null };
  const equal = (): State => ({ usual: "equal", counts: state.field("counts").value ?? null });
  switch (method) {
    case "defe":
    case "evolutionary-pursuit":
    case "direct-lda":
    case "shrinkage-lda":
    case "nearest-mean":
      return withHead(state).with({ priors: equal() });
    case "befe": {
      const members = state
        .field("members")
        .list()
        .map((member) => withHead(member).value);
      return state.with({ members, priors: equal() });
    }
    case "naive-bayes":
      return state.with({ priors: weighted });
    case "svm": {
      const rule = state.field("rule").ifPresent((saved) => ({
        slope: saved.field("inverseTemperature").value,
        shifts: saved.field("offsets").value,
        head: { inverseTemperature: 1, offsets: null },
      }));
      return state.with({ rule, priors: weighted });
    }
    case "pipeline": {
      const head = state
        .field("inverseTemperature")
        .ifPresent(({ value }) => ({ inverseTemperature: value, offsets: null }));
      return state.with({ head, inverseTemperature: undefined });
    }
    case "online-lda":
      return state.with({
        inverseTemperature: onlineTemperature(model),
        habits: { choosesShrinkage: false, guards: false, groupsNearCopies: false },
      });
    default:
      return state;
  }
}

/** `calibratedOn` goes, since the head is not the one that those rows give now. */
function withHead(holder: Saved): Saved {
  const rule = holder.field("rule");
  const offsets = rule.field("offsets").value ?? null;
  const head = { inverseTemperature: rule.field("sharpness").value, offsets };
  return holder.with({ rule: { distance: rule.field("distance").value, head }, calibratedOn: undefined });
}

function withBoundsRenamed(state: Saved): Saved {
  const renamed = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(renamed);
    if (typeof value !== "object" || value === null || "checksum" in value) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, part]) => [name === "faint" ? "lowVariance" : name, renamed(part)]),
    );
  };
  return new Saved(renamed(state.value), "model.state");
}

/**
 * Version 2 did not save this, but worked it out from the examples: the half octave from 2⁻¹⁴ to 2¹⁶ of least Brier
 * score, at a cost of 0.0005 for each doubling.
 */
function onlineTemperature({ facts, state }: Opened): number {
  const memory = finish(loadMemory(state, facts.featureCount));
  const { answers, truth } = finish(
    learnRule(memory, loadOnlineSettings(facts), finish(leavable(memory, false))),
  ).leftOut;
  if (truth.length === 0) return 2;
  const best = (tried: { value: number; octave: number }[]): (typeof tried)[number] => {
    const costs = tried.map(({ value, octave }) => brierScore(softmax(answers, value), truth) + 5e-4 * octave);
    return tried[argmax(costs.map((cost) => -cost))];
  };
  const { value, octave } = best(Array.from(range(31), (octave) => ({ value: (1 << octave) / 16_384, octave })));
  const lower = value * Math.SQRT1_2;
  return best([
    { value, octave },
    { value: lower, octave: octave - 0.5 },
    { value: 2 * lower, octave: octave + 0.5 },
  ]).value;
}

function brierScore(probabilities: Dense, truth: Int32Array): number {
  return sum(squaredLengths(errorsOf(probabilities, truth))) / truth.length;
}
