import type { Task } from "../core/context.js";
import { fitNested } from "../core/fit.js";
import type { Classifier, Estimator, Labels, RunOptions } from "../core/interfaces.js";
import type { View } from "../core/view.js";
import type { Slicing } from "../kernels/climb.js";
import { type Block, informationBlock, sliceTableBlock } from "../kernels/slice-rows.js";

export const informationTask: Task<Block, Int32Array> = {
  name: "information-block",
  run: (block, context) => context.run(informationBlock(block)),
};

export const sliceTableTask: Task<Block & Slicing, Float64Array> = {
  name: "slice-table-block",
  run: (input, context) => context.run(sliceTableBlock(input, input)),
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
