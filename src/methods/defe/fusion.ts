import { asRow, type Dense, rowOf, zeros } from "../../data/dense.js";
import type { Verdict } from "../../heads/nearest.js";
import { argmaxOfRows, average, squaredLengths } from "../../linalg/rows.js";

export type Fusion = "vote" | "average";

/**
 * Joins the members' verdicts. Distances are their mean. "average" averages the probabilities. "vote" is eq. 17 and
 * 18, with ties going to the smaller summed distance; its probabilities are shares of the votes, with one more vote
 * split by inverse squared distance, so that they rank the classes as the vote does.
 */
export function fuse(verdicts: readonly Verdict[], fusion: Fusion): Verdict {
  const distances = average(verdicts.map((verdict) => verdict.distances));
  const shares =
    fusion === "vote" ? voteShares(verdicts, distances) : average(verdicts.map((one) => one.probabilities()));
  return { distances, winners: argmaxOfRows(shares), probabilities: () => shares };
}

function voteShares(verdicts: readonly Verdict[], distances: Dense): Dense {
  const shares = zeros(distances.rows, distances.columns);
  for (let row = 0; row < shares.rows; row++) {
    const [far, votes] = [rowOf(distances, row), rowOf(shares, row)];
    const least = far.reduce((a, b) => Math.min(a, b));
    const near = far.map((distance) => (distance === least ? 1 : least / distance));
    const [total] = squaredLengths(asRow(near));
    votes.set(near.map((value) => (value * value) / total));
    for (const { winners } of verdicts) votes[winners[row]]++;
    votes.set(votes.map((count) => count / (verdicts.length + 1)));
  }
  return shares;
}
