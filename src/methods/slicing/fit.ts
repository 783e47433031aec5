import { EvofeatError } from "../../data/errors.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf } from "../../data/fit.js";
import type { Classifier, Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import { isAsPublished } from "../../data/options.js";
import { labelsOf } from "../../data/table.js";
import { BaseModel } from "../../models/base-model.js";
import { finishFit } from "../../models/finish-fit.js";
import { findSlices } from "./find-slices.js";
import { classifies, SlicedModel } from "./model.js";
import { type ResolvedSlicing, type SliceAggregateOptions, type SliceSettings, sliceSettings } from "./options.js";
import { sliceTask } from "./tasks.js";

/** What `SliceAggregate` fits. */
export type SliceAggregateModel<L extends Label = Label> = SlicedModel<L, ResolvedSlicing>;

/** Slices the columns into relevant, little redundant groups, fits a classifier on each, and joins their answers. */
export class SliceAggregate extends BaseEstimator<SliceSettings> {
  constructor(options?: SliceAggregateOptions) {
    super("slice-aggregate", sliceSettings(options));
  }

  /** Learns to tell the classes of y apart. */
  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<SliceAggregateModel<L>> {
    const training = await beginFit(X, y, run, { ungrouped: isAsPublished(this.options) });
    const { view, context, groupOf, featureNames, warnings } = training;
    const { classes } = training.target;
    const { options, front, history } = await findSlices(training, this.options);
    const labels = labelsOf(training);
    const inputs = front[0].slices.map((columns) => ({
      classifier: options.classifier,
      view: view.selectColumns(columns),
      y: labels,
      groups: groupOf ?? undefined,
      featureNames: featureNames === null ? undefined : columns.map((column) => featureNames[column]),
    }));
    const members = (await context.map(sliceTask, inputs, "slice")) as Classifier<L>[];
    if (!members.every((member) => classifies(member, classes))) {
      throw new EvofeatError(
        "INVALID_OPTION",
        "The option classifier of SliceAggregate gave a model without predictProba, or whose classes are not y's. " +
          "Use an estimator that classifies, such as new NaiveBayes().",
      );
    }
    for (const member of members) if (member instanceof BaseModel) warnings.push(...member.warnings);
    return finishFit(training, new SlicedModel(factsOf(training, options), { classes, front, members, history }));
  }
}
