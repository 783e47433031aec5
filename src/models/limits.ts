import type { View } from "../data/view.js";
import { requireComponents } from "../methods/discriminant/features.js";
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
