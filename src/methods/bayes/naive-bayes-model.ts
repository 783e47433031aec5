import { type ColumnMap, keptColumns, loadColumnMap } from "../../columns/column-map.js";
import { batches } from "../../data/batches.js";
import { type Dense, range, rowOf, stack } from "../../data/dense.js";
import type { Label } from "../../data/interfaces.js";
import { View } from "../../data/view.js";
import { scaleRows } from "../../kernels/algebra/columns.js";
import type { Likelihoods } from "../../kernels/bayes/scores.js";
import { bayesScores } from "../../kernels/bayes/scores.js";
import { softmax } from "../../kernels/math.js";
import type { Facts } from "../../models/base-model.js";
import { ClassifierModel } from "../../models/classifier-model.js";
import type { Loader } from "../../saved/load.js";
import type { State } from "../../saved/save.js";
import { loadCuts } from "../../steps/discretize/cuts.js";

/** Below this no sum over a row's columns can overflow. */
export const LARGEST_PARAMETER = 1e280;

/** The model of NaiveBayes. */
export class BayesModel<L extends Label, Options extends object> extends ClassifierModel<L, Options> {
  readonly #likelihoods: Likelihoods;
  readonly #columns: ColumnMap | undefined;

  /** With `columns`, the likelihoods are of the kept columns, bounded and centred. Only a Gaussian model has them. */
  constructor(facts: Facts<Options>, classes: readonly L[], likelihoods: Likelihoods, columns?: ColumnMap) {
    super("naive-bayes", facts, classes);
    this.#likelihoods = likelihoods;
    this.#columns = columns;
    Object.freeze(this);
  }

  protected probabilities(view: View): Dense {
    if (this.#columns === undefined) return softmax(bayesScores(view, this.#likelihoods));
    const { kept, scaling } = this.#columns;
    const scores = Array.from(batches(keptColumns(view, kept)), ({ rows }) =>
      bayesScores(View.of(scaleRows(rows, scaling)), this.#likelihoods),
    );
    return softmax(stack(scores));
  }

  protected override columnsRead(): ArrayLike<number> {
    const { cuts } = this.#likelihoods;
    if (cuts === null) return this.#columns?.kept ?? super.columnsRead();
    // No value reaches the cuts of a column that was constant.
    return range(cuts.rows).filter((column) => rowOf(cuts, column)[0] < Number.MAX_VALUE);
  }

  protected state(): State {
    return { classes: this.classes, ...this.#likelihoods, columns: this.#columns };
  }
}

export const loadNaiveBayes: Loader = (state, facts) => {
  const classes = state.field("classes").classes();
  const offsets = state.field("offsets").floats(classes.length);
  const cuts = state.field("cuts").optional((saved) => loadCuts(saved, facts.featureCount));
  const columns = state.field("columns").added((saved) => loadColumnMap(saved, facts.featureCount));
  state.field("columns").require(columns === undefined || cuts === null, "absent where there are cuts");
  const rows = (columns?.kept.length ?? facts.featureCount) * (cuts === null ? 2 : cuts.columns + 1);
  const table = state.field("table").dense({ rows, columns: classes.length });
  const isBounded = (value: number): boolean => Math.abs(value) <= LARGEST_PARAMETER;
  state.require(
    offsets.every(isBounded) && table.values.every(isBounded),
    `numbers up to ${LARGEST_PARAMETER} in size`,
  );
  return new BayesModel(facts, classes, { offsets, cuts, table }, columns);
};
