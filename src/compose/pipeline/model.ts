import { type Dense, range } from "../../data/dense.js";
import { counted, EvofeatError } from "../../data/errors.js";
import type { Facts } from "../../data/facts.js";
import type { Estimator, Transformer } from "../../data/interfaces.js";
import { finish } from "../../data/steps.js";
import { toView } from "../../data/to-view.js";
import type { View } from "../../data/view.js";
import { type Head, headAfter, loadHead } from "../../heads/head.js";
import { type IntervalHead, loadIntervals } from "../../heads/interval.js";
import { classOfLikeSize } from "../../heads/priors.js";
import { type Choice, type ColumnFlow, choicesOf, dataFor, intervalsOf, type Loader } from "../../models/base-model.js";
import type { ClassifierModel } from "../../models/classifier-model.js";
import { RepresentationModel } from "../../models/representation-model.js";
import { SelectorModel } from "../../models/selector-model.js";
import { child, type State } from "../../saved/save.js";
import { WrapperModel } from "../wrapper-model.js";
import { columnsBehind, effectsThrough, flowOf } from "./column-flow.js";

export interface PipelineOptions {
  readonly steps: readonly Estimator[];
}

export interface PipelineParts {
  readonly steps: readonly object[];
  /** For each step but the last: its features' training deviations where it is a projection, and otherwise null. */
  readonly deviations?: readonly (Float64Array | null)[];
  /** It takes the logarithms of the last step's probabilities. Absent where no earlier step read the labels. */
  readonly head?: Head;
  /** In the place of the last step's own, where that predicts numbers and an earlier step read them. */
  readonly intervals?: IntervalHead;
}

/** The model of Pipeline. It answers through its last step. */
export class PipelineModel extends WrapperModel<PipelineOptions> {
  /** Each step's model, in order. */
  readonly steps: readonly object[];
  readonly #parts: PipelineParts;

  constructor(facts: Facts<PipelineOptions>, parts: PipelineParts) {
    super("pipeline", facts);
    this.steps = Object.freeze([...parts.steps]);
    this.#parts = parts;
    this.forward(this.steps.at(-1) as object);
    Object.freeze(this);
  }

  /** @internal */
  override get columnFlow(): ColumnFlow {
    const flows = this.steps.map(flowOf);
    return (["new-features", "same-columns"] as const).find((flow) => flows.includes(flow)) ?? "each-column";
  }

  protected override prepare(view: View): View {
    return (this.steps.slice(0, -1) as Transformer[]).reduce(applyStep, view);
  }

  protected override get head(): Head | undefined {
    return this.#parts.head;
  }

  /** @internal */
  override get intervals(): IntervalHead | undefined {
    return this.#parts.intervals ?? super.intervals;
  }

  /** @internal */
  override get choices(): Choice[] {
    return this.steps.flatMap(choicesOf);
  }

  protected withInner(last: object): PipelineModel {
    const head =
      this.head && headAfter(this.head, sourcesOf(last as ClassifierModel, this.steps.at(-1) as ClassifierModel));
    return new PipelineModel(this, { ...this.#parts, steps: this.steps.with(-1, last), head });
  }

  protected override effectsBehind(effects: Dense): Dense {
    return this.#traceBack(effects, this.#parts.deviations ?? [], this.steps.slice(0, -1));
  }

  #traceBack(effects: Dense, deviations: readonly (Float64Array | null)[], steps: readonly object[]): Dense {
    return steps.reduceRight((later: Dense, step, at) => {
      if (!(step instanceof PipelineModel)) return effectsThrough(step, later, deviations[at] ?? null);
      const own = step.steps.slice(1).map((_, part) => step.#parts.deviations?.[part] ?? null);
      return this.#traceBack(later, [...own, deviations[at]], step.steps);
    }, effects);
  }

  protected override columnsRead(): ArrayLike<number> {
    return this.steps.reduceRight(columnsBehind, null) ?? range(this.featureCount);
  }

  protected state(): State {
    return { ...this.#parts, steps: this.steps.map((step, at) => child(step, `step ${at + 1} of the pipeline`)) };
  }
}

/** For each class of a changed classifier, its index before the change, or that of the class which a new one is treated as. */
function sourcesOf({ classes, priors }: ClassifierModel, before: ClassifierModel): Int32Array {
  const indexOf = new Map(before.classes.map((label, index) => [label, index]));
  return Int32Array.from(
    classes,
    (label, at) => indexOf.get(label) ?? classOfLikeSize(before.priors, priors?.counts?.[at] ?? 0),
  );
}

/** Missing cells pass from step to step, until one fills them or refuses them. */
export function applyStep(view: View, step: Transformer): View {
  if (view.complete && view.columns === (step as Partial<Facts>).featureCount) {
    if (step instanceof RepresentationModel) return finish(RepresentationModel.represent(step, view));
    if (step instanceof SelectorModel) {
      const some = view.selectColumns(step.selected);
      // A copy of most of the columns would cost more than reading them in place.
      return 2 * some.columns > view.columns && !view.isSparse ? some : some.compacted();
    }
  }
  const result = toView(step.transform(dataFor(step, view)), { missing: true });
  if (result.rows === view.rows) return result;
  throw new EvofeatError(
    "INVALID_DATA",
    `A pipeline step turned ${counted(view.rows, "row")} into ${result.rows}. Its transform must keep every row.`,
  );
}

export function isTransformer(model: unknown): model is Transformer {
  return typeof (model as Partial<Transformer> | undefined)?.transform === "function";
}

export const loadPipeline: Loader = (state, facts, loadChild) => {
  const saved = state.field("steps");
  const steps = saved.list().map(loadChild);
  saved.require(steps[0]?.featureCount === facts.featureCount, `models, the first of ${facts.featureCount} columns`);
  saved.require(steps.slice(0, -1).every(isTransformer), "models that transform, but for the last");
  const deviations = state
    .field("deviations")
    .ifPresent((list) =>
      list
        .list(steps.length - 1)
        .map((item, at) => item.optional((values) => values.floats(steps[at + 1].featureCount))),
    );
  const head = state.field("head").ifPresent((field) => {
    const { classes } = steps.at(-1) as Partial<ClassifierModel>;
    field.require(classes !== undefined, "absent unless the last step classifies");
    return loadHead(field, classes?.length ?? 0);
  });
  const intervals = state.field("intervals").ifPresent((field) => {
    field.require(intervalsOf(steps.at(-1)) !== undefined, "absent unless the last step predicts numbers");
    return loadIntervals(field);
  });
  return new PipelineModel(facts, { steps, deviations, head, intervals });
};
