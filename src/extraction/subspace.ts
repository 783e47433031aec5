import { type NearestRule, ruleFor } from "../classifiers/nearest-rule.js";
import type { Dense } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import type { Generation } from "../core/interfaces.js";
import type { Steps } from "../core/steps.js";
import type { Space } from "./options.js";
import type { Partition } from "./partition.js";
import { coordinates } from "./rows.js";
import { unwhiten, type Whitening } from "./whitening.js";

export const OUTCOMES = ["evolved", "whole-space", "first-axes"] as const;

/** What the search came to. */
export interface Search {
  /** "evolved": the model's basis is the winner's. Otherwise it is the whole search space, or that space's first axes. */
  readonly outcome: (typeof OUTCOMES)[number];
  /** The dimension of the search space. */
  readonly dimension: number;
}

/** How a basis came about. */
export interface Provenance {
  readonly search: Search;
  readonly history: readonly Generation[];
  /** The training rows' parts in the search, so that its fitness can be worked out again; null where it cannot. */
  readonly partition: Partition | null;
}

/** Features of the principal scores x, x·combinationsᵀ − offset, and the prototypes among them. */
export interface Features {
  readonly combinations: Dense;
  readonly offset: Float64Array;
  readonly means: Dense;
  readonly rule: NearestRule;
}

/** What one search gives. */
export interface Subspace extends Features, Provenance {
  readonly space: Space;
  readonly shrinkage: number;
}

/** The features along whitened directions, in which the prototypes are `means`. */
export function* featuresAlong(
  directions: Dense,
  whitening: Whitening,
  means: Dense,
  relative: NearestRule,
): Steps<Features> {
  const combinations = yield* unwhiten(directions, whitening);
  const { centre } = whitening;
  const offset = (yield* coordinates({ rows: 1, columns: centre.length, values: centre }, combinations)).values;
  return { combinations, offset, means, rule: ruleFor(means, relative) };
}

export function requireComponents(components: number, most: number, where: string): void {
  if (components <= most) return;
  throw new EvofeatError(
    "INVALID_OPTION",
    `components is ${components}, but ${where} only ${most}. Set components to at most ${most}.`,
  );
}
