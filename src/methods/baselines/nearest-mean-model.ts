import { type ColumnMap, columnEffects, coveringRows, keptColumns, loadColumnMap } from "../../columns/column-map.js";
import type { Dense } from "../../data/dense.js";
import { transpose } from "../../data/dense.js";
import type { Facts } from "../../data/facts.js";
import type { Label } from "../../data/interfaces.js";
import type { View } from "../../data/view.js";
import { classSlopes, judgeNearest, loadRule, type NearestRule, ruleAfter, type Verdict } from "../../heads/nearest.js";
import { scaleRows } from "../../kernels/algebra/columns.js";
import type { Loader } from "../../models/base-model.js";
import { loadPrototypes, PrototypeModel, type Prototypes, type Revision } from "../../models/prototype-model.js";
import type { State } from "../../saved/save.js";

export type NearestMeanOptions = Record<string, never>;

export interface NearestMeanParts<L extends Label> extends Prototypes<L> {
  readonly columns: ColumnMap;
  readonly rule: NearestRule;
}

/** The model of NearestMean. */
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

  /** @internal */
  answerEffects(): Dense {
    const { columns, means, rule } = this.#parts;
    return columnEffects(transpose(classSlopes(means, rule)), columns, this.featureCount);
  }

  protected revised(
    facts: Facts<NearestMeanOptions>,
    { prototypes, sources, covering }: Revision<L>,
  ): NearestMeanModel<L> {
    const { columns, rule } = this.#parts;
    return new NearestMeanModel(facts, {
      ...prototypes,
      columns: coveringRows(columns, covering),
      rule: ruleAfter(rule, sources),
    });
  }

  protected override get dimension(): number {
    return this.featureCount;
  }

  protected override columnsRead(): Int32Array {
    return this.#parts.columns.kept;
  }

  protected state(): State {
    const { columns, classes, means, counts, priors, rejection, rule } = this.#parts;
    return { columns, classes, means, counts, priors, rejection, rule };
  }
}

export const loadNearestMean: Loader = (state, facts) => {
  const columns = loadColumnMap(state.field("columns"), facts.featureCount);
  const prototypes = loadPrototypes(state, columns.kept.length);
  const rule = loadRule(state.field("rule"), prototypes.classes.length);
  return new NearestMeanModel(facts, { ...prototypes, columns, rule });
};
