import { type ColumnMap, keptColumns, loadColumnMap } from "../../columns/column-map.js";
import { batches } from "../../data/batches.js";
import { type Dense, range, rowOf, stack } from "../../data/dense.js";
import type { Facts } from "../../data/facts.js";
import type { Label } from "../../data/interfaces.js";
import { View } from "../../data/view.js";
import { type ClassPriors, loadPriors } from "../../heads/priors.js";
import { scaleRows } from "../../kernels/algebra/columns.js";
import { bayesScores, type Likelihoods } from "../../kernels/bayes/scores.js";
import { softmax } from "../../kernels/math.js";
import type { Loader } from "../../models/base-model.js";
import { ClassifierModel } from "../../models/classifier-model.js";
import type { State } from "../../saved/save.js";
import { loadCuts } from "../../steps/discretize/cuts.js";

/** Below this no sum over a row's columns can overflow. */
export const LARGEST_PARAMETER = 1e280;

interface Parts<L extends Label> {
  readonly classes: readonly L[];
  readonly priors: ClassPriors;
  readonly likelihoods: Likelihoods;
  /** With these, the likelihoods are of the kept columns, bounded and centred. Only a Gaussian model has them. */
  readonly columns?: ColumnMap;
}

/** The model of NaiveBayes. */
export class BayesModel<L extends Label, Options extends object> extends ClassifierModel<L, Options> {
  readonly #parts: Parts<L>;

  constructor(facts: Facts<Options>, parts: Parts<L>) {
    super("naive-bayes", facts, parts.classes);
    this.#parts = parts;
    Object.freeze(this);
  }

  /** @internal */
  override get priors(): ClassPriors {
    return this.#parts.priors;
  }

  protected probabilities(view: View): Dense {
    if (this.#parts.columns === undefined) return softmax(bayesScores(view, this.#parts.likelihoods));
    const { kept, scaling } = this.#parts.columns;
    const scores = Array.from(batches(keptColumns(view, kept)), ({ rows }) =>
      bayesScores(View.of(scaleRows(rows, scaling)), this.#parts.likelihoods),
    );
    return softmax(stack(scores));
  }

  protected override columnsRead(): ArrayLike<number> {
    const { cuts } = this.#parts.likelihoods;
    if (cuts === null) return this.#parts.columns?.kept ?? super.columnsRead();
    // No value reaches the cuts of a column that was constant.
    return range(cuts.rows).filter((column) => rowOf(cuts, column)[0] < Number.MAX_VALUE);
  }

  protected state(): State {
    return { classes: this.classes, priors: this.priors, ...this.#parts.likelihoods, columns: this.#parts.columns };
  }
}

export const loadNaiveBayes: Loader = (state, facts) => {
  const classes = state.field("classes").classes();
  const offsets = state.field("offsets").floats(classes.length);
  const cuts = state.field("cuts").optional((saved) => loadCuts(saved, facts.featureCount));
  const columns = state.field("columns").ifPresent((saved) => loadColumnMap(saved, facts.featureCount));
  state.field("columns").require(columns === undefined || cuts === null, "absent where there are cuts");
  const rows = (columns?.kept.length ?? facts.featureCount) * (cuts === null ? 2 : cuts.columns + 1);
  const table = state.field("table").dense({ rows, columns: classes.length });
  const isBounded = (value: number): boolean => Math.abs(value) <= LARGEST_PARAMETER;
  state.require(
    offsets.every(isBounded) && table.values.every(isBounded),
    `numbers up to ${LARGEST_PARAMETER} in size`,
  );
  const priors = loadPriors(state.field("priors"), classes.length);
  return new BayesModel(facts, { classes, priors, likelihoods: { offsets, cuts, table }, columns });
};
