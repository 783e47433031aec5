import { EvofeatError } from "../data/errors.js";
import { namedNumber } from "../data/options.js";
import type { View } from "../data/view.js";
import { requireBasisSize } from "./lift.js";

/**
 * Refuses, from the table's shape alone, more `components` than it can have and a basis that would be too large.
 * Where `components` is null the fit keeps up to `usual` features, and with `isMost` it can have no more than that.
 */
export function requireRoom({ rows, columns }: View, components: number | null, usual: number, isMost: boolean): void {
  const rank = Math.min(rows - 1, columns);
  if (components !== null && isMost && usual <= rank) {
    requireComponents(components, usual, "the dimensions that the class means can span are");
  }
  if (components !== null) requireComponents(components, rank, "the rank of the training rows can be");
  requireBasisSize(components ?? Math.min(usual, rank), columns);
}

/** Refuses more components than there are. `where` completes "components is 9, but … only 4". */
export function requireComponents(components: number, most: number, where: string): void {
  if (components <= most) return;
  throw new EvofeatError(
    "INVALID_OPTION",
    `components is ${components}, but ${where} only ${most}. Set components to at most ${most}.`,
    { option: "components" },
  );
}

/** A baseline's components: all `most` of them, or as many as were named. `where` is for `requireComponents`. */
export function componentsOf(wanted: "auto" | number, most: number, where: string): number {
  const components = namedNumber(wanted) ?? most;
  requireComponents(components, most, where);
  return components;
}
