import type { Facts } from "../../data/facts.js";
import { BaseModel, type Choice, choicesOf, frozen, type Loader } from "../../models/base-model.js";
import { child, type State } from "../../saved/save.js";
import { WrapperModel } from "../wrapper-model.js";

export interface Tuning<Winner extends object = object> {
  readonly best: string;
  readonly scores: Readonly<Record<string, number>>;
  readonly model: Winner;
}

/** The winner of a `Tune`, fitted on all the rows. It answers as the winner does, and has the winner's members. */
export class TuneModel<Options extends object = object, Winner extends object = object> extends WrapperModel<Options> {
  /** The winner's name. */
  readonly best: string;
  /** Each candidate's mean score on the inner folds, by name. The best is optimistically biased by the choice. */
  readonly scores: Readonly<Record<string, number>>;
  /** The winner's own model. */
  readonly model: Winner;

  constructor(facts: Facts<Options>, { best, scores, model }: Tuning<Winner>) {
    super("tune", facts);
    this.best = best;
    this.scores = frozen(scores);
    this.model = model;
    this.forward(model);
    for (const name of membersOf(model).filter((member) => !(member in this))) {
      const get = (): unknown => {
        const value = (model as Record<string, unknown>)[name];
        return typeof value === "function" ? value.bind(model) : value;
      };
      Object.defineProperty(this, name, { get });
    }
    Object.freeze(this);
  }

  /** @internal */
  override get choices(): Choice[] {
    return [{ kind: "setting", name: this.best, weight: 1 }, ...choicesOf(this.model)];
  }

  protected withInner(model: object): TuneModel<Options> {
    return new TuneModel(this, { best: this.best, scores: this.scores, model });
  }

  protected state(): State {
    const scores = Object.entries(this.scores).map(([name, score]) => ({ name, score }));
    return { best: this.best, scores, model: child(this.model, `the winner, ${this.best},`) };
  }
}

/** The names of a model's fields and methods, but for those that every model has. */
function membersOf(model: object | null): string[] {
  if (model === null || model === BaseModel.prototype || model === Object.prototype) return [];
  return [...new Set([...Object.getOwnPropertyNames(model), ...membersOf(Object.getPrototypeOf(model))])];
}

export const loadTune: Loader = (state, facts, loadChild) => {
  const model = loadChild(state.field("model"));
  state
    .field("model")
    .require(
      "predict" in model && model.featureCount === facts.featureCount,
      `a classifier or a regressor of ${facts.featureCount} columns`,
    );
  const scores = state
    .field("scores")
    .list()
    .map((entry) => [entry.field("name").string(), entry.field("score").number()]);
  return new TuneModel(facts, { best: state.field("best").string(), scores: Object.fromEntries(scores), model });
};
