import type { Matrix } from "ml-matrix";
import { batches, requireFinite } from "../core/batches.js";
import { type Dense, rowOf, stack, sum, tabulate, toMatrix } from "../core/dense.js";
import type { Data, Label } from "../core/interfaces.js";
import type { Loader } from "../core/load.js";
import type { Facts } from "../core/model.js";
import type { State } from "../core/save.js";
import { View } from "../core/view.js";
import { scaleRows } from "../kernels/columns.js";
import { project } from "../kernels/product.js";
import { radial } from "../kernels/svm.js";
import { squaredLengths } from "../linalg/rows.js";
import { ClassifierModel } from "./classifier-model.js";
import { type ColumnMap, keptColumns, loadColumnMap } from "./column-map.js";
import { logistic, type Machines, machineCount, winnerOf } from "./machines.js";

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

export interface SVMParts<L extends Label> extends Omit<Machines, "coefficients"> {
  readonly classes: readonly L[];
  readonly columns: ColumnMap;
  /** One column a machine. One row for each kept column, or under `radial` for each support vector. */
  readonly weights: Dense;
  /** `vectors` has one column for each scaled support vector. */
  readonly radial: { readonly gamma: number; readonly vectors: Dense } | null;
}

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

  /** The class with the largest decision. Close to a boundary, another may have the largest probability. */
  protected override winners(view: View): Int32Array {
    const decisions = this.#decide(view);
    return new Int32Array(decisions.rows).map((_, row) => winnerOf(rowOf(decisions, row)));
  }

  protected probabilities(view: View): Dense {
    const { slopes, offsets } = this.#parts;
    const { rows, columns, values } = this.#decide(view);
    const sides = logistic(values.map((decision, at) => slopes[at % columns] * decision + offsets[at % columns]));
    if (columns === 1) return sides;
    const odds = tabulate(rows, columns, (row, machine) => sides.values[2 * (row * columns + machine) + 1]);
    for (let row = 0; row < rows; row++) {
      const line = rowOf(odds, row);
      const total = sum(line);
      for (let machine = 0; machine < columns; machine++) line[machine] /= total;
    }
    return odds;
  }

  /** Each row's decision value for each of `classes` against the rest. The margins lie at ±1. */
  decisions(X: Data): Matrix {
    const found = this.#decide(this.check(X));
    const { rows, columns, values } = found;
    return toMatrix(columns > 1 ? found : tabulate(rows, 2, (row, side) => (2 * side - 1) * values[row]));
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
  const [biases, slopes, offsets] = ["biases", "slopes", "offsets"].map((name) => state.field(name).floats(machines));
  return new SVMModel(facts, { classes, columns, biases, slopes, offsets, weights, radial: kernel });
};
