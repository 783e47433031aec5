import { keptColumns } from "../../columns/column-map.js";
import { centreColumns, someColumnVaries } from "../../columns/varying-columns.js";
import { type Dense, evenlySpaced, pickValues, range, sum } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import { RegressionEstimator } from "../../data/estimator.js";
import { beginRegression, type FitInput, factsOf } from "../../data/fit.js";
import type { Data, Generation, Labels, RunOptions } from "../../data/interfaces.js";
import { countClasses, encodeLabels, rowsByClass } from "../../data/labels.js";
import { centred, type Measured, rootMeanSquare } from "../../data/measured.js";
import { checkOptions, integer, type Rules } from "../../data/options.js";
import type { Steps } from "../../data/steps.js";
import type { Table } from "../../data/table.js";
import { View } from "../../data/view.js";
import { type EvolutionOptions, evolutionDefaults, evolutionRules, evolve } from "../../evolution/evolve.js";
import { classMoments } from "../../kernels/algebra/columns.js";
import { gram } from "../../kernels/algebra/product.js";
import { withGramStack } from "../../kernels/selection/gram-stack.js";
import type { Selection } from "../../models/selector-model.js";
import { logLikelihood } from "../../ridge/regression.js";
import { runsOf, someColumns } from "../../ridge/run-weights.js";
import { BandModel } from "./band-model.js";
import { BandPopulation, bandFitness } from "./band-population.js";

/** The options of `BandSelection`. */
export interface BandSelectionOptions extends EvolutionOptions {
  /** The runs of equal length that the columns are cut into, each to be kept or left out. Up to 256. Default 32. */
  bands?: number;
}

type Settings = Required<BandSelectionOptions>;

/** What `BandSelection` fits. */
export type BandSelectionModel = BandModel<Settings>;

/** A fitness costs the cube of the rows, so those of a longer table are sampled. */
const MOST_ROWS = 300;

export const bandSelectionRules: Rules<BandSelectionOptions> = { bands: integer(2, 256), ...evolutionRules };

/** Evolves the few runs of neighbouring columns on which ridge regression is most likely. */
export class BandSelection extends RegressionEstimator<Settings> {
  constructor(options?: BandSelectionOptions) {
    const named = checkOptions("BandSelection", options, bandSelectionRules);
    super("band-selection", {
      bands: 32,
      ...evolutionDefaults,
      populationSize: 32,
      generations: 30,
      mutationRate: 0.03,
      ...named,
    });
  }

  /** Picks runs of columns by the numbers of y. */
  async fit(X: Data, y: Labels<number>, run?: RunOptions): Promise<BandSelectionModel> {
    const training = await beginRegression(X, y, run);
    const { selection, history } = await training.context.run(search(training, this.options));
    return new BandModel(factsOf(training, this.options), selection, history);
  }
}

/** A group's rows are not independent evidence, so the likelihood sees their mean. Of many groups, some across the targets' range. */
function* independentRows({ view, target, groupOf }: Table<Measured>): Steps<{ rows: Dense; values: Float64Array }> {
  const units = encodeLabels(groupOf ?? range(view.rows));
  const all = rowsByClass(units.classOf, units.counts.length).map((rows) => ({
    rows,
    value: sum(pickValues(target.values, rows)) / rows.length,
  }));
  all.sort((a, b) => a.value - b.value);
  const some = Array.from(evenlySpaced(all.length, MOST_ROWS), (at) => all[at]);
  const unitOf = Int32Array.from(some.flatMap(({ rows }, at) => rows.map(() => at)));
  const { means } = yield* classMoments(
    view.selectRows(some.flatMap(({ rows }) => rows)),
    unitOf,
    countClasses(unitOf, some.length),
  );
  return { rows: means, values: Float64Array.from(some, ({ value }) => value) };
}

function* search(
  training: FitInput<Measured>,
  options: Settings,
): Steps<{ selection: Selection; history: Generation[] }> {
  const { rows, values } = yield* independentRows(training);
  const [view, y] = [View.of(rows), centred(values)];
  const size = rootMeanSquare(y);
  if (!(size > 0 && (yield* someColumnVaries(view)))) {
    throw new EvofeatError(
      "INVALID_DATA",
      "BandSelection compares the groups' means, and those do not differ. Give it more groups, or none.",
    );
  }
  const columns = yield* centreColumns(view);
  const varying = keptColumns(view, columns.kept);
  const variances = (columns.deviations as Float64Array).map((own) => own * own);
  const total = sum(variances);
  const { scaling } = columns;
  const scaled = { ...scaling, factor: scaling.factor.map((factor) => factor / Math.sqrt(total)) };
  const runs = runsOf(varying.columns, options.bands);
  const sizes = Float64Array.from(runs, (run) => sum(pickValues(variances, run)) / total);
  return yield* withGramStack(
    runs.length,
    view.rows,
    (at) => gram(someColumns(varying, scaled, runs[at])),
    function* (stack) {
      const problem = { stack, sizes, targets: y.map((value) => value / size) };
      const population = new BandPopulation(problem, options);
      const history = yield* evolve(population, options, training.context);
      const { best } = population;
      // A column's score is what the fitness would lose without its run. An only run is held against no columns at all.
      const none = logLikelihood({ square: view.rows, logDeterminant: 0 }, view.rows);
      const kept = runs.flatMap((run, at) => {
        if (best.runs[at] === 0) return [];
        const without = bandFitness(problem, { ...best, runs: best.runs.with(at, 0) });
        const score = bandFitness(problem, best) - (Number.isFinite(without) ? without : none);
        return Array.from(run, (place) => ({ column: columns.kept[place], score }));
      });
      return {
        selection: { selected: kept.map(({ column }) => column), scores: kept.map(({ score }) => score) },
        history,
      };
    },
  );
}
