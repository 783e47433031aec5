import { sum } from "../../data/dense.js";
import { rowsByClass } from "../../data/labels.js";
import type { Steps } from "../../data/steps.js";
import { type Planes, pickPlanes } from "../../kernels/information/states.js";
import { totalInformation } from "../../kernels/information/triangle.js";

export interface MeasuredSlice {
  readonly members: readonly number[];
  readonly quality: number;
}

/**
 * The slices of a slicing in falling order of φ (eq. 1-3), in full precision, which the search's fixed point does not
 * have. `totals`, where it is known, holds each column's summed information with all columns.
 */
export function* measureSlices(
  { planes, relevance }: { planes: Planes; relevance: Float64Array },
  slices: number,
  labels: Uint8Array,
  totals?: Float64Array,
): Steps<MeasuredSlice[]> {
  const lists = rowsByClass(Int32Array.from(labels), slices);
  const measured = [];
  for (const members of lists) {
    let redundant: number;
    if (totals !== undefined && 2 * members.length > labels.length) {
      // The pairs within a large slice are all the pairs, less those that have a column outside it.
      const others = lists.filter((list) => list !== members).flat();
      const across = sum(others.map((column) => totals[column]));
      redundant = sum(totals) - 2 * across + (yield* totalInformation(pickPlanes(planes, others)));
    } else {
      redundant = yield* totalInformation(pickPlanes(planes, members));
    }
    const relevant = sum(members.map((member) => relevance[member]));
    measured.push({ members, quality: redundant > 0 ? (members.length * relevant) / redundant : 0 });
  }
  return measured.sort((a, b) => b.quality - a.quality || a.members[0] - b.members[0]);
}
