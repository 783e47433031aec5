import type { Task } from "../../data/context.js";
import { fitNested } from "../../data/fit.js";
import type { Classifier, Estimator, Labels, RunOptions } from "../../data/interfaces.js";
import type { View } from "../../data/view.js";
import { pairWork } from "../../kernels/information/information.js";
import type { Planes } from "../../kernels/information/states.js";
import { triangleStart } from "../../kernels/information/triangle.js";
import type { Slicing } from "../../kernels/slicing/climb.js";
import { totalsBlock } from "../../kernels/slicing/climb-wide.js";
import { type Block, informationBlock, sliceTableBlock } from "../../kernels/slicing/slice-rows.js";

const MOST_BLOCKS = 8;
const BLOCK_WORK = 1 << 24;

/** The lower triangle in runs of rows of about equal area. The runs depend on the data alone, not on the workers. */
export function blocksOf(planes: Planes): Block[] {
  const count = Math.min(MOST_BLOCKS, Math.ceil((triangleStart(planes.columns) * pairWork(planes)) / BLOCK_WORK));
  const edge = (at: number): number => Math.round(planes.columns * Math.sqrt(at / count));
  return Array.from({ length: count }, (_, at) => ({ planes, from: edge(at), to: edge(at + 1) }));
}

export const informationTask: Task<Block, Int32Array> = {
  name: "information-block",
  run: (block, context) => context.run(informationBlock(block)),
};

export const sliceTableTask: Task<Block & Slicing, Float64Array> = {
  name: "slice-table-block",
  run: (input, context) => context.run(sliceTableBlock(input, input)),
};

export const totalsTask: Task<Block, Float64Array> = {
  name: "information-totals-block",
  run: (block, context) => context.run(totalsBlock(block)),
};

interface SliceFit extends Pick<RunOptions, "groups" | "featureNames"> {
  readonly classifier: Estimator<Classifier>;
  readonly view: View;
  readonly y: Labels;
}

export const sliceTask: Task<SliceFit, Classifier> = {
  name: "slice",
  run: ({ classifier, view, y, groups, featureNames }, context) =>
    fitNested(classifier, view, y, context, { groups, featureNames }),
};
