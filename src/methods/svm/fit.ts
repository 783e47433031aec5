import { keptColumns } from "../../columns/column-map.js";
import { columnDeviations } from "../../columns/deviations.js";
import { centreColumns, standardizeColumns } from "../../columns/varying-columns.js";
import { batches } from "../../data/batches.js";
import { type Dense, diagonalOf, range, rowOf, sum, tabulate, zeros } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf, type Training } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import type { Steps } from "../../data/steps.js";
import type { Table } from "../../data/table.js";
import type { View } from "../../data/view.js";
import { scaleRows } from "../../kernels/algebra/columns.js";
import { gram, multiply, type Operand, transposed } from "../../kernels/algebra/product.js";
import type { Scaling } from "../../kernels/panel.js";
import type { Solver } from "../../kernels/svm/dual.js";
import { withPairSolver } from "../../kernels/svm/pairs.js";
import { withRowSolver } from "../../kernels/svm/rows.js";
import { finishFit } from "../../models/finish-fit.js";
import { usualPriors } from "../class-weight.js";
import { machineCount } from "./machines.js";
import { SVMModel, type SVMParts } from "./model.js";
import { type SolverSettings, type SVMOptions, type SVMSettings, svmSettings } from "./options.js";
import { type Machines, trainMachines } from "./train.js";

/** The Gram matrix and its copy in Wasm memory then take 1.6 GB. */
const MOST_GRAM_ROWS = 10_000;
/** 1.6 GB, for the row solver's copy of the table or for the support vectors. */
const MOST_CELLS = 200_000_000;
/** Up to here a Gram matrix costs next to nothing, however few the columns. */
const FEW_ROWS = 200;

/** A support vector machine, linear or RBF, one class against the rest, with probabilities calibrated on held-out rows. */
export class SVM extends BaseEstimator<SVMSettings> {
  constructor(options?: SVMOptions) {
    super("svm", svmSettings(options));
    if (this.options.kernel === "linear" && this.options.gamma !== "auto") {
      throw new EvofeatError(
        "INVALID_OPTION",
        'The option gamma of SVM has no effect on a linear kernel. Add kernel: "rbf".',
        { option: "gamma" },
      );
    }
  }

  /** Learns to tell the classes of y apart. */
  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<SVMModel<L>> {
    const training = await beginFit(X, y, run);
    requireRoom(training, this.options);
    const { parts, tolerance } = await training.context.run(learn(training, this.options));
    return finishFit(
      training,
      new SVMModel(factsOf(training, { ...this.options, tolerance, gamma: parts.radial?.gamma ?? null }), parts),
    );
  }
}

function requireRoom({ view: { rows, columns }, target: { classes } }: Table, { kernel }: SVMSettings): void {
  const refuse = (reason: string): never => {
    throw new EvofeatError("LIMIT_EXCEEDED", `X has ${rows} rows of ${columns} columns. ${reason}`);
  };
  if (kernel === "rbf" && rows > MOST_GRAM_ROWS) {
    refuse(`An RBF SVM takes at most ${MOST_GRAM_ROWS} rows: use fewer, or kernel: "linear".`);
  }
  if (rows * columns > MOST_CELLS && (kernel === "rbf" || !suitsGram(rows, columns))) {
    refuse(`This SVM takes at most ${MOST_CELLS} values: use fewer rows, or select columns first.`);
  }
  if (machineCount(classes.length) * Math.max(rows, columns) > MOST_CELLS / 4) {
    refuse(`An SVM for ${classes.length} classes of that size needs too much memory: use fewer classes.`);
  }
}

function suitsGram(rows: number, columns: number): boolean {
  return rows <= Math.min(MOST_GRAM_ROWS, Math.max(FEW_ROWS, 2 * columns));
}

function* learn<L extends Label>(
  training: Training<L>,
  options: SVMSettings,
): Steps<{ parts: SVMParts<L>; tolerance: number }> {
  // The bias is free, so centring changes no decision. It only keeps the products' digits.
  const columns = yield* (options.standardize ? standardizeColumns : centreColumns)(training.view);
  const table = { view: keptColumns(training.view, columns.kept), scaling: columns.scaling };
  const byRows = options.kernel === "linear" && !suitsGram(table.view.rows, table.view.columns);
  const tolerance = options.tolerance !== "auto" ? options.tolerance : byRows ? 0.01 : 0.001;
  const { coefficients, gamma, biases, rule } = yield* solve(table, byRows, training, { ...options, tolerance });
  const { classes, counts } = training.target;
  const common = { classes, priors: { usual: usualPriors(options.classWeight), counts }, columns, biases, rule };
  if (gamma === null) {
    const weights = yield* multiply(transposed(table), transposed(coefficients));
    const deviations = options.standardize ? undefined : yield* columnDeviations(table.view, table.scaling);
    return { parts: { ...common, weights, deviations, radial: null }, tolerance };
  }
  const machines = Array.from(range(coefficients.rows), (machine) => rowOf(coefficients, machine));
  const support = range(table.view.rows).filter((row) => machines.some((line) => line[row] !== 0));
  const weights = tabulate(support.length, machines.length, (at, machine) => machines[machine][support[at]]);
  const vectors = yield* asColumns(table.view.selectRows(support), columns.scaling);
  return { parts: { ...common, weights, radial: { gamma, vectors } }, tolerance };
}

function* solve(
  table: Operand,
  byRows: boolean,
  training: Training,
  settings: SolverSettings,
): Steps<Machines & { gamma: number | null }> {
  const { rows } = table.view;
  const train = (solver: Solver): Steps<Machines> => trainMachines(solver, training, settings);
  if (byRows) {
    return { ...(yield* withRowSolver(table.view, table.scaling, settings.seed, train)), gamma: null };
  }
  const products = yield* gram(table);
  const variance = sum(diagonalOf(products)) / rows;
  const gamma = settings.kernel === "linear" ? null : settings.gamma === "auto" ? 1 / variance : settings.gamma;
  return { ...(yield* withPairSolver(products, gamma, train)), gamma };
}

/** The scaled rows, one a column, as a projection takes them. */
function* asColumns(view: View, scaling: Scaling): Steps<Dense> {
  const result = zeros(view.columns, view.rows);
  let row = 0;
  for (const { rows: band } of batches(view)) {
    const { values } = scaleRows(band, scaling);
    for (let at = 0; at < values.length; row++) {
      for (let column = 0; column < view.columns; column++) result.values[column * view.rows + row] = values[at++];
    }
    yield;
  }
  return result;
}
