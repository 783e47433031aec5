import type { FitContext } from "../../data/context.js";
import { range } from "../../data/dense.js";
import { pick } from "../../data/labels.js";
import type { Random } from "../../data/random.js";
import { type Planes, pickPlanes } from "../../kernels/information/states.js";
import { climbFromOneSlice, informationWithFirst } from "../../kernels/slicing/climb-wide.js";
import { blocksOf, totalsTask } from "./tasks.js";

/** The random columns against which each column's redundancy is estimated, to put the columns in order. */
const SAMPLE_COLUMNS = 128;
/** About this share of the columns ever leaves the large slice. Their rows are kept, in at most 128 MiB. */
const HEAD_SHARE = 0.3;
const MOST_HEAD_CELLS = 1 << 25;

export interface WideSlicing {
  readonly labels: Uint8Array;
  /** Each column's summed information with all columns, in bits. */
  readonly totals: Float64Array;
  /** The mean φ that the climb started from. */
  readonly start: number;
}

/** Finds a slicing by hill climbing alone, with no information matrix. There must be more columns than slices. */
export async function searchWide(
  { planes, relevance, context }: { planes: Planes; relevance: Float64Array; context: FitContext },
  { slices, sweeps, random }: { slices: number; sweeps: number; random: Random },
): Promise<WideSlicing> {
  const size = planes.columns;
  const shuffled = random.shuffle(range(size));
  const redundancy = await context.run(
    informationWithFirst(pickPlanes(planes, shuffled), Math.min(size, SAMPLE_COLUMNS)),
  );
  const promise = redundancy.map((own, at) => (own > 0 ? relevance[shuffled[at]] / own : 0));
  const order = pick(
    shuffled,
    range(size).sort((a, b) => promise[b] - promise[a] || a - b),
  );

  const head = Math.max(slices, Math.floor(Math.min(HEAD_SHARE * size, MOST_HEAD_CELLS / size)));
  const blocks = blocksOf(pickPlanes(planes, order.subarray(head)));
  const [tailTotals, ...parts] = await context.map(totalsTask, blocks, "information block");
  for (const part of parts) for (let at = 0; at < part.length; at++) tailTotals[at] += part[at];

  context.report({ stage: "refine", done: 0, total: 1 });
  const ordered = Float64Array.from(order, (column) => relevance[column]);
  const climbed = await context.run(
    climbFromOneSlice(pickPlanes(planes, order), ordered, tailTotals, slices, { pareto: false, sweeps }),
  );
  context.report({ stage: "refine", done: 1, total: 1 });

  const found = { labels: new Uint8Array(size), totals: new Float64Array(size), start: climbed.start };
  for (const [at, column] of order.entries()) {
    found.labels[column] = climbed.labels[at];
    found.totals[column] = climbed.totals[at];
  }
  return found;
}
