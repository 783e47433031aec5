// A ridge ρ adds ρ·u to each eigenvalue of a scatter whose mean eigenvalue is u. A shrinkage is ρ / (1 + ρ).
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";

/** Even with no shrinkage, the null space of a scatter needs a finite stretch. */
const LEAST_RIDGE = 1e-6;
/** Whitening then changes nothing that rounding would not. */
const MOST_RIDGE = 1e9;

/** The shrinkages that held-out rows choose from. Smooth spectra hide their classes in directions of very little variance, and need the first. */
export const SHRINKAGES: readonly number[] = [0.00003, 0.003, 0.03, 0.3, 3].map(shrinkageOf);

export function shrinkageOf(ridge: number): number {
  return ridge / (1 + ridge);
}

/** u, for a sum of squares with these degrees of freedom in a space of this dimension. */
export function meanEigenvalue(squares: number, freedom: number, dimension: number): number {
  return squares / Math.min(freedom, dimension) || 0;
}

/** λ. It stays well above the rounding in `size`, the sum of squares that the scatter was worked out from. */
export function penaltyOf(shrinkage: number, unit: number, size: number): number {
  const ridge = Math.min(Math.max(shrinkage / (1 - shrinkage), LEAST_RIDGE), MOST_RIDGE);
  return Math.max(ridge * unit, RANK_TOLERANCE * size) || 1;
}
