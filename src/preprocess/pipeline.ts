import { batches } from "../core/batches.js";
import { EvofeatError } from "../core/errors.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginUnlabelled, factsOf, fitNested } from "../core/fit.js";
import type { Classifier, Data, Estimator, Label, Labels, RunOptions, Transformer } from "../core/interfaces.js";
import { BaseModel } from "../core/model.js";
import type { Rules } from "../core/options.js";
import { checkOptions, estimator, type Rule } from "../core/options.js";
import type { Steps } from "../core/steps.js";
import { View } from "../core/view.js";
import { ImputeModel } from "../models/impute-model.js";
import { applyStep, isTransformer, PipelineModel, type PipelineOptions } from "../models/pipeline-model.js";
import { StandardizeModel } from "../models/standardize-model.js";

type ModelOf<E> = E extends Estimator<infer Model> ? Model : never;
type LastModel<List> = List extends readonly [...unknown[], infer Last] ? ModelOf<Last> : Classifier & Transformer;
type AlsoForwarded = "transform" | "distances" | "decisions";

/** A pipeline's model classifies if its last step does, and transforms if its last step does. */
export type FittedPipeline<List extends readonly Estimator[], L extends Label> = PipelineModel & {
  readonly steps: { readonly [At in keyof List]: ModelOf<List[At]> };
} & (LastModel<List> extends { predict: unknown } ? Classifier<L> : unknown) &
  Pick<LastModel<List>, keyof LastModel<List> & AlsoForwarded>;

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

  async fit<L extends Label>(X: Data, y?: Labels<L>, run?: RunOptions): Promise<FittedPipeline<List, L>> {
    const input = await beginUnlabelled(X, y, run, { missing: true });
    const { steps } = this.options;
    const models: object[] = [];
    let { view, featureNames } = input;
    for (const [at, step] of steps.entries()) {
      const context = input.context.child(`step ${at + 1}`);
      const inner = { groups: run?.groups, featureNames: featureNames ?? undefined };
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
      featureNames = featureNames && namesAfter(model, featureNames);
      if (featureNames?.length !== view.columns) featureNames = null;
    }
    return new PipelineModel(factsOf(input, this.options), models) as FittedPipeline<List, L>;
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

/** The names of a step's output columns, or null where it makes new features. */
function namesAfter(model: object, names: readonly string[]): readonly string[] | null {
  if (model instanceof StandardizeModel || model instanceof ImputeModel) return names;
  if (model instanceof PipelineModel) {
    return model.steps.reduce((known: readonly string[] | null, step) => known && namesAfter(step, known), names);
  }
  const { selected } = model as { selected?: ArrayLike<number> };
  const picked = Array.from(selected ?? [], (column) => names[column]);
  return picked.length > 0 && picked.every((name) => name !== undefined) ? picked : null;
}
