import { columnDeviations } from "../../columns/deviations.js";
import { batches } from "../../data/batches.js";
import { EvofeatError } from "../../data/errors.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginUnlabelled, factsOf, fitNested, type Unlabelled } from "../../data/fit.js";
import type {
  Classifier,
  DataWithGaps,
  Estimator,
  Label,
  Labels,
  RunOptions,
  Transformer,
} from "../../data/interfaces.js";
import type { Rules } from "../../data/options.js";
import { checkOptions, estimator, type Rule } from "../../data/options.js";
import type { Steps } from "../../data/steps.js";
import { View } from "../../data/view.js";
import { BaseModel } from "../../models/base-model.js";
import { finishFit } from "../../models/finish-fit.js";
import type { Forwarded } from "../wrapper-model.js";
import { keepsColumns, originsOf, projects } from "./column-flow.js";
import { applyStep, isTransformer, PipelineModel, type PipelineOptions, type PipelineParts } from "./model.js";
import { recalibrate } from "./recalibrate.js";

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
    const { parts, supervised } = await fitSteps(steps, input, y, run?.groups);
    const mayBeTooSure = supervised !== null && !input.labelsOnly;
    const inverseTemperature = mayBeTooSure ? await temperatureAfter(supervised, steps, parts, y as Labels) : undefined;
    const model = new PipelineModel(factsOf(input, this.options), { ...parts, inverseTemperature });
    return ("predict" in model ? await finishFit(input, model) : model) as FittedPipeline<List, L>;
  }
}

/** The first step before the last that read the labels, and its input. */
interface Supervised {
  readonly from: number;
  readonly input: Unlabelled;
}

interface Fitted {
  readonly parts: PipelineParts;
  readonly supervised: Supervised | null;
}

async function fitSteps(
  steps: readonly Estimator[],
  first: Unlabelled,
  y: Labels | undefined,
  groups: Labels | undefined,
): Promise<Fitted> {
  const models: object[] = [];
  const deviations: (Float64Array | null)[] = [];
  let supervised: Supervised | null = null;
  let input = first;
  for (const [at, step] of steps.entries()) {
    const isLast = at === steps.length - 1;
    const context = first.context.child(`step ${at + 1}`);
    const given = input;
    const noteReading = (): void => {
      supervised ??= { from: at, input: given };
    };
    const labels = isLast || !y?.length ? y : watched(y, noteReading);
    const inner = { groups, featureNames: input.featureNames ?? undefined, imageSize: input.imageSize ?? undefined };
    const model = await fitNested(step, input.view, labels as Labels, context, inner);
    context.throwIfAborted();
    if (isLast ? Object(model) !== model : !isTransformer(model)) {
      throw new EvofeatError(
        "INVALID_OPTION",
        `Step ${at + 1} of the pipeline gave no model${isLast ? "" : " with a transform"}. Each fit must give a model, and all but the last must transform.`,
      );
    }
    models.push(model);
    if (model instanceof BaseModel) first.warnings.push(...model.warnings);
    if (isLast) break;
    input = inputAfter(model, input, await context.run(transformInSteps(input.view, model as Transformer)));
    deviations.push(projects(model) ? await context.run(columnDeviations(input.view)) : null);
  }
  return { parts: { steps: models, deviations }, supervised };
}

/** A copy of the labels that tells when the first is read. So even a step of the user's own need declare nothing. */
function watched(y: Labels, onRead: () => void): Labels {
  const copy = Array.from({ length: y.length }, (_, row) => (row === 0 ? null : y[row]));
  const get = (): Label => {
    onRead();
    return y[0];
  };
  const set = (value: Label): unknown => Object.defineProperty(copy, 0, { value, writable: true });
  return Object.defineProperty(copy, 0, { get, set }) as Labels;
}

/** The next step's input, from a step's own input and its output. */
function inputAfter(model: object, input: Unlabelled, view: View): Unlabelled {
  const origins = input.featureNames && originsOf(model);
  const names = origins?.map((column) => input.featureNames?.[column]).filter((name) => name !== undefined);
  const featureNames = names?.length === view.columns ? names : null;
  return { ...input, view, featureNames, imageSize: keepsColumns(model) ? input.imageSize : null };
}

/** The second temperature of a pipeline's probabilities. The steps before the supervised one are not fitted again. */
async function temperatureAfter(
  { from, input }: Supervised,
  steps: readonly Estimator[],
  fitted: PipelineParts,
  y: Labels,
): Promise<number | undefined> {
  const later = steps.slice(from);
  const join = (models: readonly object[]): Classifier =>
    new PipelineModel(factsOf(input, { steps: later }), { steps: models }) as object as Classifier;
  const last = fitted.steps.at(-1);
  // The numbers of a user's own model are left as they are, and so are ranks that do not sum to 1.
  if (!(last instanceof BaseModel && "predictProba" in last)) return undefined;
  const model = join(fitted.steps.slice(from));
  if (Math.abs(model.predictProba(input.view.selectRows([0])).sum() - 1) > 1e-6) return undefined;

  const found = await recalibrate(model, input, y, async (part, labels) =>
    join((await fitSteps(later, part, labels, part.groupOf ?? undefined)).parts.steps),
  );
  if (found === undefined) {
    input.warnings.push(
      `Step ${from + 1} of the pipeline reads the labels, and the rows are too few to fit it again in folds, so the probabilities may be too sure.`,
    );
  }
  return found;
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
