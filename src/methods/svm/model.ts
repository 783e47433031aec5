import type { Matrix } from "ml-matrix";
import { type ColumnMap, keptColumns, loadColumnMap } from "../../columns/column-map.js";
import { batches, requireFinite } from "../../data/batches.js";
import { type Dense, rowOf, stack, toMatrix, zeros } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import type { Facts } from "../../data/facts.js";
import type { Data, Label, PredictOptions } from "../../data/interfaces.js";
import { View } from "../../data/view.js";
import { applyHead, loadHead } from "../../heads/head.js";
import { type ClassPriors, loadPriors } from "../../heads/priors.js";
import { scaleRows } from "../../kernels/algebra/columns.js";
import { project } from "../../kernels/algebra/product.js";
import { radial } from "../../kernels/svm/pairs.js";
import { argmaxOfRows, squaredLengths } from "../../linalg/rows.js";
import type { Loader } from "../../models/base-model.js";
import { ClassifierModel } from "../../models/classifier-model.js";
import { type Importance, rankColumns } from "../../models/importance.js";
import type { Saved } from "../../saved/load.js";
import type { State } from "../../saved/save.js";
import { classDecisions, machineCount, plattProbabilities, type Sigmoids, type SVMRule, scoresOf } from "./machines.js";

/** The options of SVM as a fit settled them. A linear model has no gamma. */
interface Resolved {
  kernel: "linear" | "rbf";
  C: number;
  gamma: number | null;
  standardize: boolean;
  classWeight: "none" | "balanced";
  tolerance: number;
  maxPasses: number;
  seed: number;
}

export type SVMParts<L extends Label> = Boundaries<L> & ({ readonly rule: SVMRule } | { readonly sigmoids: Sigmoids });

interface Boundaries<L extends Label> {
  readonly classes: readonly L[];
  readonly priors: ClassPriors;
  readonly columns: ColumnMap;
  /** One column a machine. One row for each kept column, or under `radial` for each support vector. */
  readonly weights: Dense;
  readonly biases: Float64Array;
  /** Of the kept columns, in a linear model that does not standardize. */
  readonly deviations?: Float64Array;
  /** `vectors` has one column for each scaled support vector. */
  readonly radial: { readonly gamma: number; readonly vectors: Dense } | null;
}

/** The model of SVM. Under the RBF kernel it holds training rows: its support vectors. */
export class SVMModel<L extends Label = Label> extends ClassifierModel<L, Resolved> {
  readonly #parts: SVMParts<L>;
  readonly #supportSquares: Float64Array;

  constructor(facts: Facts<Resolved>, parts: SVMParts<L>) {
    super("svm", facts, parts.classes);
    this.#parts = parts;
    const { columns = 0, values = [] } = parts.radial?.vectors ?? {};
    this.#supportSquares = new Float64Array(columns);
    for (let at = 0; at < values.length; at++) this.#supportSquares[at % columns] += values[at] * values[at];
    Object.freeze(this);
  }

  /** @internal */
  override get priors(): ClassPriors {
    return this.#parts.priors;
  }

  /** @internal */
  override get holdsRows(): boolean {
    return this.#parts.radial !== null;
  }

  /** Under sigmoids the largest decision wins, even where another class is more probable. */
  protected override winners(view: View, options: PredictOptions, chosen: Int32Array | null): Int32Array {
    return "rule" in this.#parts || chosen
      ? super.winners(view, options, chosen)
      : argmaxOfRows(classDecisions(this.#decide(view)));
  }

  protected probabilities(view: View): Dense {
    const [parts, decisions] = [this.#parts, this.#decide(view)];
    if (!("rule" in parts)) return plattProbabilities(decisions, parts.sigmoids);
    return applyHead(requireFinite(scoresOf(classDecisions(decisions), parts.rule), 0), parts.rule.head);
  }

  /** Each row's decision value for each of `classes` against the rest. The margins lie at ±1. */
  decisions(X: Data): Matrix {
    return toMatrix(classDecisions(this.#decide(this.check(X))));
  }

  /** Every column by its effect on the decisions, largest first. Only a linear model has this. */
  importance(): Importance[] {
    return rankColumns(this.answerEffects(), this.featureNames);
  }

  /** @internal Input columns × classes: the change in each decision for one training deviation of each column. */
  answerEffects(): Dense {
    const { columns, weights, deviations, radial: kernel } = this.#parts;
    if (kernel !== null || !(this.options.standardize || deviations)) {
      const reason = kernel === null ? "was saved without its columns' deviations" : "has no weight for each column";
      throw new EvofeatError("UNSUPPORTED", `This SVM ${reason}. Fit a linear SVM, or use columnStatistics.`);
    }
    const byClass = classDecisions(weights);
    // With two classes, the difference between their effects is to be the one machine's weight.
    const share = weights.columns / byClass.columns;
    const effects = zeros(this.featureCount, byClass.columns);
    for (const [at, column] of columns.kept.entries()) {
      rowOf(effects, column).set(rowOf(byClass, at).map((weight) => share * weight * (deviations?.[at] ?? 1)));
    }
    return effects;
  }

  protected override columnsRead(): Int32Array {
    return this.#parts.columns.kept;
  }

  protected state(): State {
    return { ...this.#parts };
  }

  #decide(view: View): Dense {
    const { columns, biases } = this.#parts;
    const parts = Array.from(batches(keptColumns(view, columns.kept)), ({ first, rows }) => {
      const sums = this.#sums(rows, first);
      for (let at = 0; at < sums.values.length; at++) sums.values[at] += biases[at % biases.length];
      return requireFinite(sums, first);
    });
    return stack(parts);
  }

  #sums(rows: View, first: number): Dense {
    const { columns, weights, radial: kernel } = this.#parts;
    if (kernel === null) return project(rows, weights, columns.scaling);
    const scaled = scaleRows(rows, columns.scaling);
    const squares = squaredLengths(scaled);
    requireFinite({ rows: squares.length, columns: 1, values: squares.map(Math.sqrt) }, first);
    const products = project(View.of(scaled), kernel.vectors);
    return project(View.of(radial(products, squares, this.#supportSquares, kernel.gamma)), weights);
  }
}

export const loadSVM: Loader = (state, facts) => {
  const classes = state.field("classes").classes();
  state.field("classes").require(classes.length > 1, "at least two labels");
  const machines = machineCount(classes.length);
  const columns = loadColumnMap(state.field("columns"), facts.featureCount);
  const kernel = state.field("radial").optional((saved) => ({
    gamma: saved.field("gamma").number(Number.MIN_VALUE),
    vectors: saved.field("vectors").dense({ rows: columns.kept.length }),
  }));
  const weights = state
    .field("weights")
    .dense({ rows: kernel?.vectors.columns ?? columns.kept.length, columns: machines });
  const perMachine = (saved: Saved, name: string): Float64Array => saved.field(name).floats(machines);
  const sigmoids = state
    .field("sigmoids")
    .ifPresent((saved) => ({ slopes: perMachine(saved, "slopes"), offsets: perMachine(saved, "offsets") }));
  const ruleOf = (saved: Saved): SVMRule => ({
    slope: saved.field("slope").number(Number.MIN_VALUE),
    shifts: saved.field("shifts").floats(classes.length),
    head: loadHead(saved.field("head"), classes.length),
  });
  return new SVMModel(facts, {
    classes,
    priors: loadPriors(state.field("priors"), classes.length),
    columns,
    biases: perMachine(state, "biases"),
    ...(sigmoids ? { sigmoids } : { rule: ruleOf(state.field("rule")) }),
    weights,
    deviations: state.field("deviations").ifPresent((saved) => saved.floats(columns.kept.length)),
    radial: kernel,
  });
};
