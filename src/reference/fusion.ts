import { Matrix } from "ml-matrix";

export function meanOf(parts: readonly Matrix[]): Matrix {
  return parts.reduce((total, part) => total.add(part), new Matrix(parts[0].rows, parts[0].columns)).div(parts.length);
}

/**
 * Eq. 17 and 18 as shares. `votes` holds each member's class for each row. One more vote, which only breaks ties, is
 * split by the inverse square of `distances` (rows × classes).
 */
export function voteShares(votes: readonly (readonly number[])[], distances: Matrix): Matrix {
  const shares = distances.to2DArray().map((far, row) => {
    const least = Math.min(...far);
    const odds = far.map((distance) => (distance === least ? 1 : (least / distance) ** 2));
    const total = odds.reduce((a, b) => a + b);
    return odds.map((own, index) => own / total + votes.filter((member) => member[row] === index).length);
  });
  return new Matrix(shares).div(votes.length + 1);
}
