import type { Dense } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import type { Generation, Label } from "../data/interfaces.js";

/** The parts of a model that a report can show. Each model has some of them. */
export interface Inspected {
  readonly classes?: readonly Label[];

  readonly members?: readonly Inspected[];
  readonly history?: readonly Generation[] | null;
  readonly selected?: ArrayLike<number>;
  readonly slices?: readonly ArrayLike<number>[];
  readonly quality?: ArrayLike<number>;
  importance?(): readonly { readonly column: number; readonly weight: number }[];
  featureEffects?(): Dense;
}

/** What a member of a model gives, or null where the model lacks it or, being non-linear, cannot give it. */
export function ifSupported<Value>(read: () => Value | undefined): Value | null {
  try {
    return read() ?? null;
  } catch (error) {
    if (error instanceof EvofeatError && error.code === "UNSUPPORTED") return null;
    throw error;
  }
}
