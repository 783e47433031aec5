import type { Unlabelled } from "../core/fit.js";
import { fitNested } from "../core/fit.js";
import type { Estimator } from "../core/interfaces.js";
import type { BaseModel } from "../core/model.js";
import type { Steps } from "../core/steps.js";
import { View } from "../core/view.js";
import { columnRanges } from "../kernels/columns.js";
import { RepresentationModel } from "../models/representation-model.js";
import { SelectorModel } from "../models/selector-model.js";
import { LEAST_RANGE } from "../preprocess/varying-columns.js";
import type { StepName } from "./recipes.js";
import { makeStep } from "./recipes.js";

/** A table after a recipe's steps. */
export interface Represented {
  readonly estimators: readonly Estimator[];
  readonly models: readonly BaseModel[];
  readonly view: View;
}

/** Fits steps on one table. Recipes that begin with the same steps share that work. */
export class Representations {
  readonly #input: Unlabelled;
  readonly #seed: number;
  readonly #done = new Map<string, Represented | null>();

  constructor(input: Unlabelled, seed: number) {
    this.#input = input;
    this.#seed = seed;
  }

  /** Null where a step leaves all rows alike, as ranks do where the columns' order never changes. */
  async after(steps: readonly StepName[]): Promise<Represented | null> {
    if (steps.length === 0) return { estimators: [], models: [], view: this.#input.view };
    const key = steps.join();
    if (!this.#done.has(key)) {
      const before = await this.after(steps.slice(0, -1));
      this.#done.set(key, before && (await this.#apply(steps[steps.length - 1], before)));
    }
    return this.#done.get(key) ?? null;
  }

  async #apply(step: StepName, before: Represented): Promise<Represented | null> {
    const { context, imageSize } = this.#input;
    const estimator = makeStep(step, before.view.columns, this.#seed);
    const model = await fitNested(estimator, before.view, undefined as never, context.child(step), {
      imageSize: (step === "gradients" && imageSize) || undefined,
    });
    const steps = { estimators: [...before.estimators, estimator], models: [...before.models, model] };
    if (model instanceof SelectorModel) {
      return model.selected.length === before.view.columns
        ? before
        : { ...steps, view: before.view.selectColumns(model.selected) };
    }
    const view = View.of(await context.run(RepresentationModel.represent(model, before.view)));
    return (await context.run(someColumnVaries(view))) ? { ...steps, view } : null;
  }
}

export function* someColumnVaries(view: View): Steps<boolean> {
  const { low, high } = yield* columnRanges(view);
  return low.some((value, column) => high[column] - value >= LEAST_RANGE);
}
