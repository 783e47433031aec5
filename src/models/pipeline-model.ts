import { counted, EvofeatError } from "../core/errors.js";
import type { Data, Estimator, Label, Labels, Transformer } from "../core/interfaces.js";
import type { Loader } from "../core/load.js";
import { BaseModel, dataFor, type Facts } from "../core/model.js";
import { child, type State } from "../core/save.js";
import { toView } from "../core/to-view.js";
import type { View } from "../core/view.js";

export interface PipelineOptions {
  readonly steps: readonly Estimator[];
}

/** The last step's methods that take rows first. A pipeline has those that its last step has. */
const FORWARDED = ["predict", "predictProba", "transform", "distances", "decisions"] as const;

type Step = Partial<Record<(typeof FORWARDED)[number], (X: Data, ...rest: unknown[]) => unknown>> & {
  readonly classes?: readonly Label[];
  withClasses?(X: Data, y: Labels): object;
  withoutClasses?(labels: Labels): object;
};

export class PipelineModel extends BaseModel<PipelineOptions> {
  /** Each step's model, in order. */
  readonly steps: readonly object[];

  constructor(facts: Facts<PipelineOptions>, steps: readonly object[]) {
    super("pipeline", facts);
    this.steps = Object.freeze([...steps]);
    const [earlier, last] = [steps.slice(0, -1) as Transformer[], steps.at(-1) as Step];
    const prepare = (X: Data): Data => {
      const view = toView(X, { columns: this.featureCount, missing: true });
      return dataFor(last, earlier.reduce(applyStep, view));
    };
    const endingWith = (step: object | undefined): PipelineModel => new PipelineModel(this, [...earlier, step ?? last]);
    const offer = (name: keyof Step, value: unknown): void => {
      if (last[name] !== undefined) Object.defineProperty(this, name, { value, enumerable: name === "classes" });
    };
    for (const name of FORWARDED) offer(name, (X: Data, ...rest: unknown[]) => last[name]?.(prepare(X), ...rest));
    offer("classes", last.classes);
    offer("withClasses", (X: Data, y: Labels) => endingWith(last.withClasses?.(prepare(X), y)));
    offer("withoutClasses", (labels: Labels) => endingWith(last.withoutClasses?.(labels)));
    Object.freeze(this);
  }

  protected state(): State {
    return { steps: this.steps.map((step, at) => child(step, `step ${at + 1} of the pipeline`)) };
  }
}

/** Missing cells pass from step to step, until one fills them or refuses them. */
export function applyStep(view: View, step: Transformer): View {
  const result = toView(step.transform(dataFor(step, view)), { missing: true });
  if (result.rows === view.rows) return result;
  throw new EvofeatError(
    "INVALID_DATA",
    `A pipeline step turned ${counted(view.rows, "row")} into ${result.rows}. Its transform must keep every row.`,
  );
}

export function isTransformer(model: unknown): model is Transformer {
  return typeof (model as Step | undefined)?.transform === "function";
}

export const loadPipeline: Loader = (state, facts, loadChild) => {
  const saved = state.field("steps");
  const steps = saved.list().map(loadChild);
  saved.require(steps[0]?.featureCount === facts.featureCount, `models, the first of ${facts.featureCount} columns`);
  saved.require(steps.slice(0, -1).every(isTransformer), "models that transform, but for the last");
  return new PipelineModel(facts, steps);
};
