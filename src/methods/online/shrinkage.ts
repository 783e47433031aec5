// The choice is made on a few examples that their hashes pick. So it does not depend on the order in which they came, and
// among many examples a new one seldom calls for another choice.

import type { Steps } from "../../data/steps.js";
import { fitHead, NO_NOISE } from "../../heads/fit-head.js";
import type { Distance } from "../../kernels/prototypes/distances.js";
import { shrinkageOf } from "../../ridge/penalty.js";
import {
  areSame,
  type Example,
  emptyMemory,
  labelOf,
  type Memory,
  remember,
  sampleOf,
  valuesOf,
  viewOf,
} from "./examples.js";
import { learnRule, leavable } from "./rule.js";

/** It suits embeddings, and any table of which little is known yet. */
const USUAL = 0.5;
const RIVALS = [3e-5, 1e-3, 0.03].map(shrinkageOf);
/** A rival must lower the Brier score by this much, and by this part, or its gain may be chance. */
const [LEAST_GAIN, LEAST_PART] = [0.02, 0.15];
const MOST_EXAMPLES = 96;
const MOST_CLASSES = 12;
const LEAST_LEFT_OUT = 8;

/** A shrinkage, and the examples that chose it. */
export interface ShrinkageChoice {
  readonly shrinkage: number;
  readonly judges: readonly Example[];
}

/** `earlier` stands if the same examples would judge again. */
export function* chooseShrinkage(
  memory: Memory,
  distance: Distance,
  earlier?: ShrinkageChoice,
): Steps<ShrinkageChoice> {
  const sample = sampleOf(memory.examples);
  const labels = new Set([...new Set(sample.map(labelOf))].slice(0, MOST_CLASSES));
  const judges = sample.filter(({ label }) => labels.has(label)).slice(0, MOST_EXAMPLES);
  if (earlier && areSame(judges, earlier.judges)) return earlier;
  if (labels.size < 2 || judges.length - labels.size < LEAST_LEFT_OUT) return { shrinkage: USUAL, judges };

  const few = yield* remember(emptyMemory(), viewOf(judges.map(valuesOf)), judges.map(labelOf));
  const leaving = yield* leavable(few, true);
  function* brierAt(tried: number): Steps<number> {
    return fitHead((yield* learnRule(few, { shrinkage: tried, distance }, leaving)).leftOut, NO_NOISE).brier;
  }
  const usual = yield* brierAt(USUAL);
  let best = { shrinkage: USUAL, brier: usual - Math.max(LEAST_GAIN, LEAST_PART * usual) };
  for (const rival of best.brier > 0 ? RIVALS : []) {
    const brier = yield* brierAt(rival);
    if (brier < best.brier) best = { shrinkage: rival, brier };
  }
  return { shrinkage: best.shrinkage, judges };
}
