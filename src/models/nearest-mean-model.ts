import type { Dense } from "../core/dense.js";
import type { Label } from "../core/interfaces.js";
import type { Loader } from "../core/load.js";
import type { Facts } from "../core/model.js";
import type { State } from "../core/save.js";
import type { View } from "../core/view.js";
import { scaleRows } from "../kernels/columns.js";
import type { ColumnMap } from "./column-map.js";
import { keptColumns, loadColumnMap } from "./column-map.js";
import type { NearestRule, Verdict } from "./nearest-rule.js";
import { judgeNearest, loadRule, saveRule } from "./nearest-rule.js";
import type { Prototypes } from "./prototype-model.js";
import { loadPrototypes, PrototypeModel } from "./prototype-model.js";

export type NearestMeanOptions = Record<string, never>;

export interface NearestMeanParts<L extends Label> extends Prototypes<L> {
  readonly columns: ColumnMap;
  readonly rule: NearestRule;
}

export class NearestMeanModel<L extends Label = Label> extends PrototypeModel<L, NearestMeanOptions> {
  readonly #parts: NearestMeanParts<L>;

  constructor(facts: Facts<NearestMeanOptions>, parts: NearestMeanParts<L>) {
    super("nearest-mean", facts, parts);
    this.#parts = parts;
    Object.freeze(this);
  }

  protected embed(view: View): Dense {
    const { kept, scaling } = this.#parts.columns;
    return scaleRows(keptColumns(view, kept), scaling);
  }

  protected judge(features: Dense): Verdict {
    return judgeNearest(features, this.#parts.means, this.#parts.rule);
  }

  protected withPrototypes(prototypes: Prototypes<L>): NearestMeanModel<L> {
    return new NearestMeanModel(this, { ...this.#parts, ...prototypes });
  }

  protected override columnsRead(): Int32Array {
    return this.#parts.columns.kept;
  }

  protected state(): State {
    const { columns, classes, means, rule } = this.#parts;
    return { columns, classes, means, rule: saveRule(rule) };
  }
}

export const loadNearestMean: Loader = (state, facts) => {
  const columns = loadColumnMap(state.field("columns"), facts.featureCount);
  const rule = loadRule(state.field("rule"));
  return new NearestMeanModel(facts, { columns, rule, ...loadPrototypes(state, columns.kept.length) });
};
