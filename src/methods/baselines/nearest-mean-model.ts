import type { ColumnMap } from "../../columns/column-map.js";
import { columnEffects, coveringRows, keptColumns, loadColumnMap } from "../../columns/column-map.js";
import { type Dense, tabulate } from "../../data/dense.js";
import type { Label } from "../../data/interfaces.js";
import type { View } from "../../data/view.js";
import type { NearestRule, Verdict } from "../../heads/nearest-rule.js";
import { classSlopes, judgeNearest, loadRule, ruleAfter, saveRule } from "../../heads/nearest-rule.js";
import { scaleRows } from "../../kernels/algebra/columns.js";
import type { Facts } from "../../models/base-model.js";
import type { Prototypes, Revision } from "../../models/prototype-model.js";
import { loadPrototypes, PrototypeModel } from "../../models/prototype-model.js";
import type { Loader } from "../../saved/load.js";
import type { State } from "../../saved/save.js";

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

  /** @internal */
  classEffects(): Dense {
    const { columns, means, rule } = this.#parts;
    const slopes = classSlopes(means, rule);
    const weights = tabulate(
      slopes.columns,
      slopes.rows,
      (column, own) => slopes.values[own * slopes.columns + column],
    );
    return columnEffects(weights, columns, this.featureCount);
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
    const { columns, classes, means, counts, rejection, rule } = this.#parts;
    return { columns, classes, means, counts, rejection, rule: saveRule(rule) };
  }
}

export const loadNearestMean: Loader = (state, facts) => {
  const columns = loadColumnMap(state.field("columns"), facts.featureCount);
  const prototypes = loadPrototypes(state, columns.kept.length);
  const rule = loadRule(state.field("rule"), prototypes.classes.length);
  return new NearestMeanModel(facts, { ...prototypes, columns, rule });
};
