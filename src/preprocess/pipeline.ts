import { batches } from "../core/batches.js";
import { EvofeatError } from "../core/errors.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginUnlabelled, factsOf, fitNested } from "../core/fit.js";
import type {
  Classifier,
  DataWithGaps,
  Estimator,
  Label,
  Labels,
  RunOptions,
  Transformer,
} from "../core/interfaces.js";
import { BaseModel } from "../core/model.js";
import type { Rules } from "../core/options.js";
import { checkOptions, estimator, type Rule } from "../core/options.js";
import type { Steps } from "../core/steps.js";
import { View } from "../core/view.js";
import { keepsColumns, originsOf, projects } from "../models/column-flow.js";
import { applyStep, isTransformer, PipelineModel, type PipelineOptions } from "../models/pipeline-model.js";
import type { Forwarded } from "../models/wrapper-model.js";
import { columnDeviations } from "./deviations.js";
import { finishFit } from "./finish-fit.js";

type ModelOf<E> = E extends Estimator<infer Model> ? Model : never;
type LastModel<List> = List extends readonly [...unknown[], infer Last] ? ModelOf<Last> : Classifier & Transformer;

/** A pipeline's model classifies if its last step does, transforms if its last step does, and so on. */
export type FittedPipeline<List extends readonly Estimator[], L extends Label> = Forwarded<
  LastModel<List>,
  L,
  PipelineModel & { readonly steps: { readonly [At in keyof List]: ModelOf<List[At]> } }
>;

const stepsRule: Rule = {
  expected: "an array of estimators, such as [new Standardize(), new SVM()]",
  accepts: (value) => Array.isArray(value) && value.length > 0 && [...value].every(estimator.accepts),
};

export const pipelineRules: Rules<PipelineOptions> = { steps: stepsRule };

/** Fits each step on the output of the one before, so that cross-validation learns them all inside each fold. */
export class Pipeline<const List extends readonly Estimator[] = Estimator[]> extends BaseEstimator<PipelineOptions> {
  constructor(steps: List | { readonly steps: List }) {
    const given = (steps as PipelineOptions | null)?.steps === undefined ? { steps: steps ?? null } : steps;
    const checked = checkOptions("Pipeline", given as PipelineOptions, pipelineRules);
    super("pipeline", { steps: Object.freeze([...(checked.steps as List)]) });
  }

  async fit<L extends Label>(X: DataWithGaps, y?: Labels<L>, run?: RunOptions): Promise<FittedPipeline<List, L>> {
    const input = await beginUnlabelled(X, y, run, { missing: true });
    const { steps } = this.options;
    const models: object[] = [];
    const deviations: (Float64Array | null)[] = [];
    let { view, featureNames, imageSize } = input;
    for (const [at, step] of steps.entries()) {
      const context = input.context.child(`step ${at + 1}`);
      const inner = { groups: run?.groups, featureNames: featureNames ?? undefined, imageSize: imageSize ?? undefined };
      const model = await fitNested(step, view, y as Labels, context, inner);
      context.throwIfAborted();
      const isLast = at === steps.length - 1;
      if (isLast ? Object(model) !== model : !isTransformer(model)) {
        throw new EvofeatError(
          "INVALID_OPTION",
          `Step ${at + 1} of the pipeline gave no model${isLast ? "" : " with a transform"}. Each fit must give a model, and all but the last must transform.`,
        );
      }
      models.push(model);
      if (model instanceof BaseModel) input.warnings.push(...model.warnings);
      if (isLast) break;
      view = await context.run(transformInSteps(view, model as Transformer));
      deviations.push(projects(model) ? await context.run(columnDeviations(view)) : null);
      const names = featureNames;
      const origins = originsOf(model);
      featureNames = names && origins?.length === view.columns ? origins.map((column) => names[column]) : null;
      if (featureNames?.some((name) => name === undefined)) featureNames = null;
      if (!keepsColumns(model)) imageSize = null;
    }
    const model = new PipelineModel(factsOf(input, this.options), { steps: models, deviations });
    return ("predict" in model ? await finishFit(input, model) : model) as FittedPipeline<List, L>;
  }
}

function* transformInSteps(view: View, step: Transformer): Steps<View> {
  // A user's transform may depend on the whole batch.
  if (!(step instanceof BaseModel)) return applyStep(view, step);
  const parts: View[] = [];
  for (const { rows: band } of batches(view)) {
    parts.push(applyStep(band, step));
    yield;
  }
  const complete = parts.every((part) => part.complete);
  return new View({ ...parts[0], lines: parts.flatMap(({ lines }) => lines), complete });
}
