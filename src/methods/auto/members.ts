// The members of a fitted ensemble, whether they classify or predict numbers.

import { applyStep } from "../../compose/pipeline/model.js";
import { batches } from "../../data/batches.js";
import { joinIndices, sum } from "../../data/dense.js";
import type { Transformer } from "../../data/interfaces.js";
import type { Rule } from "../../data/options.js";
import type { View } from "../../data/view.js";
import type { BaseModel, Choice } from "../../models/base-model.js";
import { RepresentationModel } from "../../models/representation-model.js";
import type { Saved } from "../../saved/load.js";
import { child, type State } from "../../saved/save.js";

/** One model of an ensemble. */
export interface Member<Model> {
  /** The representation, such as "gradients" or "roots (rbf)". */
  readonly name: string;
  /** The members' weights sum to 1. */
  readonly weight: number;
  /** It takes the same rows as the whole. It is a last step alone, or a pipeline that ends in one. */
  readonly model: Model;
}

/** Large members may push each other out of memory, so each takes many rows at its turn. */
const CELLS_PER_BATCH = 1 << 21;

export type WithSteps = BaseModel & { readonly steps?: readonly object[] };

/** A member taken apart. Two steps have one id if they, and all steps before them, are equal. */
interface Chain<Model> {
  readonly weight: number;
  readonly steps: readonly { readonly id: number; readonly step: Transformer }[];
  readonly last: Model;
}

export class Members<Model extends WithSteps> {
  readonly list: readonly Member<Model>[];
  #chains: readonly Chain<Model>[] | undefined;

  constructor(members: readonly Member<Model>[]) {
    this.list = Object.freeze(members.map(({ name, weight, model }) => Object.freeze({ name, weight, model })));
  }

  get choices(): Choice[] {
    return this.list.map(({ name, weight }) => ({ kind: "member", name, weight }));
  }

  get columnsRead(): Int32Array {
    return joinIndices(this.list.map(({ model }) => model.requiredIndex));
  }

  get saved(): State[] {
    return this.list.map(({ name, weight, model }) => ({ name, weight, model: child(model, name) }));
  }

  /**
   * What each member's last step gets, for one batch of rows after another, so that no representation of a long table is
   * held whole. Members that begin with equal steps share their output.
   */
  *inputs(view: View): Generator<{ first: number; weight: number; last: Model; rows: View }> {
    this.#chains ??= chainsOf(this.list);
    const staysSparse =
      view.isSparse &&
      this.#chains.every(({ steps }) =>
        steps.every(({ step }) => step instanceof RepresentationModel && RepresentationModel.keepsSparse(step, view)),
      );
    for (const { first, rows: batch } of batches(view, staysSparse ? Number.POSITIVE_INFINITY : CELLS_PER_BATCH)) {
      const outputs = new Map<number, View>();
      for (const { weight, steps, last } of this.#chains) {
        let rows = batch;
        for (const { id, step } of steps) {
          rows = outputs.get(id) ?? applyStep(rows, step);
          outputs.set(id, rows);
        }
        yield { first, weight, last, rows };
      }
    }
  }
}

function chainsOf<Model extends WithSteps>(members: readonly Member<Model>[]): Chain<Model>[] {
  const seen: { before: number; step: Transformer }[] = [];
  return members.map(({ weight, model }) => {
    const parts = model.steps ?? [model];
    let id = 0;
    const steps = (parts.slice(0, -1) as Transformer[]).map((step) => {
      const before = id;
      id =
        1 + seen.findIndex((other) => other.before === before && areEqual(other.step, step)) ||
        seen.push({ before, step });
      return { id, step };
    });
    return { weight, steps, last: parts.at(-1) as Model };
  });
}

function areEqual(a: object, b: object): boolean {
  return a === b || (a.constructor === b.constructor && JSON.stringify(a) === JSON.stringify(b));
}

/** `expected` says what each member's model must be. */
export function loadMembers<Model extends BaseModel>(
  saved: Saved,
  loadChild: (saved: Saved) => BaseModel,
  expected: Rule,
): Member<Model>[] {
  const members = saved.list().map((item) => {
    const model = loadChild(item.field("model")) as Model;
    item.require(expected.accepts(model), expected.expected);
    return { name: item.field("name").string(), weight: item.field("weight").number(0, 1), model };
  });
  saved.require(Math.abs(sum(members.map(({ weight }) => weight)) - 1) < 1e-9, "members whose weights sum to 1");
  return members;
}
