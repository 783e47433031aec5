import { columnDeviations } from "../../columns/deviations.js";
import { batches } from "../../data/batches.js";
import { withCopiesGrouped } from "../../data/copies.js";
import { EvofeatError } from "../../data/errors.js";
import { BaseEstimator, type TargetKind, targetKindOf } from "../../data/estimator.js";
import {
  beginUnlabelled,
  type FitInput,
  factsOf,
  fitNested,
  isOutermost,
  type Training,
  warnOfTinyClasses,
} from "../../data/fit.js";
import type {
  Classifier,
  DataWithGaps,
  Estimator,
  Label,
  Labels,
  Regressor,
  RunOptions,
  Transformer,
} from "../../data/interfaces.js";
import { type Encoded, encodeLabels, refuseMeasurements } from "../../data/labels.js";
import { encodeMeasured, type Measured } from "../../data/measured.js";
import { checkOptions, estimator, type Rule, type Rules } from "../../data/options.js";
import { PLAIN } from "../../data/shape.js";
import type { Steps } from "../../data/steps.js";
import { groupsToPass, labelsOf, runOptionsOf } from "../../data/table.js";
import { View } from "../../data/view.js";
import { BaseModel, intervalsOf, priorsOf } from "../../models/base-model.js";
import { finishFit } from "../../models/finish-fit.js";
import { RepresentationModel } from "../../models/representation-model.js";
import { SelectorModel } from "../../models/selector-model.js";
import type { Forwarded } from "../wrapper-model.js";
import { keepsColumns, originsOf, projects } from "./column-flow.js";
import { applyStep, isTransformer, PipelineModel, type PipelineOptions, type PipelineParts } from "./model.js";
import { recalibrate, refitIntervals } from "./recalibrate.js";

type ModelOf<E> = E extends Estimator<infer Model> ? Model : never;
type LastModel<List> = List extends readonly [...unknown[], infer Last] ? ModelOf<Last> : Classifier & Transformer;

/** A pipeline's model predicts if its last step does, transforms if its last step does, and so on. */
export type FittedPipeline<List extends readonly Estimator[], L extends Label> = Forwarded<
  LastModel<List>,
  L,
  PipelineModel & {
    /** Each step's model, in order. */
    readonly steps: { readonly [At in keyof List]: ModelOf<List[At]> };
  }
>;

const stepsRule: Rule = {
  expected: "an array of estimators, such as [new Standardize(), new SVM()]",
  accepts: (value) => Array.isArray(value) && value.length > 0 && [...value].every(estimator.accepts),
};

export const pipelineRules: Rules<PipelineOptions> = { steps: stepsRule };

/**
 * Fits each step on the output of the one before, so that cross-validation learns them all inside each fold. Column
 * names and `requiredColumns` follow the columns through selectors, `Impute`, `Standardize`, `Log` and `Squash`;
 * `Normalize` and `SavitzkyGolay` keep the names, but read the whole row. A step may be your own, but the model then
 * cannot be saved.
 */
export class Pipeline<const List extends readonly Estimator[] = Estimator[]> extends BaseEstimator<PipelineOptions> {
  constructor(steps: List | { readonly steps: List }) {
    const given = (steps as PipelineOptions | null)?.steps === undefined ? { steps: steps ?? null } : steps;
    const checked = checkOptions("Pipeline", given as PipelineOptions, pipelineRules);
    super("pipeline", { steps: Object.freeze([...(checked.steps as List)]) });
  }

  override get readsLabels(): boolean {
    return this.options.steps.some(declaresReadingLabels);
  }

  /** @internal */
  override get readsClasses(): boolean {
    return this.#targetKind() === "classes";
  }

  override get readsNumbers(): boolean {
    return this.#targetKind() === "numbers";
  }

  /** A step that needs numbers may come before a classifier, whose classes must then be numbers, as in PLS-DA. */
  #targetKind(): TargetKind | null {
    const { steps } = this.options;
    const last = targetKindOf(steps.slice(-1), String);
    return last === "classes"
      ? last
      : targetKindOf(steps, (at) => `Step ${at + 1} of the pipeline${methodIn(steps[at])}`);
  }

  /**
   * Fits the steps in turn. `y` may be left out where none needs it. After a step that reads the labels, the later
   * steps are fitted again in five folds to correct the probabilities or the intervals.
   */
  async fit<L extends Label>(X: DataWithGaps, y?: Labels<L>, run?: RunOptions): Promise<FittedPipeline<List, L>> {
    const kind = this.#targetKind();
    const given = await beginUnlabelled(X, y, run, { missing: true });
    const labelled = y?.length === given.view.rows && this.readsLabels;
    const target = !labelled ? null : kind === "numbers" ? encodeMeasured(y, y.length) : encodeLabels(y);
    if (target && kind === "classes" && isOutermost(run)) refuseMeasurements(target);
    const input = target && !given.nested ? await given.context.run(withCopiesGrouped({ ...given, target })) : given;
    const { steps } = this.options;
    const { parts, supervised } = await fitSteps(steps, input, y, groupsToPass(input, run));
    const heads = supervised && target ? await headsAfterRefits(supervised, steps, parts, target) : {};
    if (target && priorsOf(parts.steps.at(-1))) warnOfTinyClasses(input, target, run);
    const model = new PipelineModel(factsOf(input, this.options), { ...parts, ...heads });
    return ("predict" in model ? await finishFit(input, model) : model) as FittedPipeline<List, L>;
  }
}

function methodIn(step: Estimator): string {
  return step instanceof BaseEstimator ? `, ${step.method},` : "";
}

/** A step of the user's own is taken to read the labels unless it says that it does not. */
function declaresReadingLabels(step: Estimator): boolean {
  return step.readsLabels !== false;
}

/** The first step before the last that reads the labels, and its input. */
interface Supervised {
  readonly from: number;
  readonly input: FitInput;
}

interface Fitted {
  readonly parts: PipelineParts;
  readonly supervised: Supervised | null;
}

async function fitSteps(
  steps: readonly Estimator[],
  first: FitInput,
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
    if (!isLast && declaresReadingLabels(step)) supervised ??= { from: at, input };
    const inner = { ...runOptionsOf(input), groups, featureNames: input.featureNames ?? undefined };
    const model = await fitNested(step, input.view, y as Labels, context, inner);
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

/** The next step's input, from a step's own input and its output. */
function inputAfter(model: object, input: FitInput, view: View): FitInput {
  const origins = input.featureNames && originsOf(model);
  const names = origins?.map((column) => input.featureNames?.[column]).filter((name) => name !== undefined);
  const featureNames = names?.length === view.columns ? names : null;
  return { ...input, view, featureNames, shape: keepsColumns(model) ? input.shape : PLAIN };
}

/** The pipeline's own head, where it needs one. The steps before the supervised one are not fitted again. */
async function headsAfterRefits(
  { from, input }: Supervised,
  steps: readonly Estimator[],
  fitted: PipelineParts,
  target: Encoded,
): Promise<Pick<PipelineParts, "head" | "intervals">> {
  const later = steps.slice(from);
  const join = <Model>(models: readonly object[]): Model =>
    new PipelineModel(factsOf(input, { steps: later }), { steps: models }) as Model;
  const refit = async <Model>(part: Training): Promise<Model> =>
    join((await fitSteps(later, part, labelsOf(part), part.groupOf ?? undefined)).parts.steps);
  const warn = (harm: string): void => {
    input.warnings.push(
      `Step ${from + 1} of the pipeline reads the labels, and the rows are too few to fit it again in folds, so ${harm}.`,
    );
  };
  const last = fitted.steps.at(-1);
  if (intervalsOf(last)) {
    if (input.labelsOnly) return {};
    const intervals = await refitIntervals({ ...input, target: target as Measured }, refit<Regressor>);
    if (intervals === undefined) warn("the intervals may be too narrow");
    return { intervals };
  }
  const priors = priorsOf(last);
  // The numbers of a user's own model are left as they are, and so are ranks that do not sum to 1.
  if (!priors?.counts) return {};
  const model = join<Classifier>(fitted.steps.slice(from));
  if (Math.abs(model.predictProba(input.view.selectRows([0])).sum() - 1) > 1e-6) return {};
  // Among classes of one size, a head changes no label.
  if (input.labelsOnly && new Set(priors.counts).size === 1) return {};
  const head = await recalibrate(model, { ...input, target }, priors.usual, refit<Classifier>);
  if (head === undefined) warn("the probabilities may be too sure");
  return { head };
}

function* transformInSteps(view: View, step: Transformer): Steps<View> {
  // A user's transform may depend on the whole batch.
  if (!(step instanceof BaseModel)) return applyStep(view, step);
  if (view.isSparse && view.complete && step instanceof SelectorModel) return applyStep(view, step);
  if (keepsColumns(step) && !(step instanceof RepresentationModel && RepresentationModel.keepsSparse(step, view)))
    view.requireExpandable();
  const parts: View[] = [];
  for (const { rows: band } of batches(view)) {
    parts.push(applyStep(band, step));
    yield;
  }
  const complete = parts.every((part) => part.complete);
  return new View({ ...parts[0], lines: parts.flatMap(({ lines }) => lines), complete });
}
