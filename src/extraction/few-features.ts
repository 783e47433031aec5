import { squaredLengths } from "../classifiers/nearest-rule.js";
import type { FitContext } from "../core/context.js";
import { argmax, type Dense, identity, pickRows, range, rowOf, rowRange, sum } from "../core/dense.js";
import type { Generation } from "../core/interfaces.js";
import { pick } from "../core/labels.js";
import type { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import { type EvolutionOptions, evolve } from "../evolution/evolve.js";
import { withBases } from "../kernels/bases.js";
import { exp, log } from "../kernels/math.js";
import { multiply } from "../kernels/product.js";
import { discriminants } from "./discriminants.js";
import { against, calibrateOn, nearness } from "./held-out.js";
import { inTrainingRows } from "./paper-search.js";
import type { Problem } from "./problem.js";
import { columnRange, coordinates, meansByClass, residuals, scaleEachRow } from "./rows.js";
import { featuresAlong, type Subspace } from "./subspace.js";

/** The length of a mutation, for a unit vector, in the first generation and the last. */
const FIRST_STEP = 0.5;
const LAST_STEP = 0.05;
/** Classes count as at least this wide, beside the spread of their means, so that point-like ones can be parted too. */
export const LEAST_SPREAD = 0.01;

/**
 * LDA's first axes spend themselves on classes that are far apart already. This evolves the k directions in which the
 * held-out rows' classes overlap least. Gives null where the class means span no more than k dimensions.
 */
export function* fewFeatures(
  problem: Problem,
  rows: Int32Array,
  random: Random,
  context: FitContext,
): Steps<Subspace | null> {
  const { classOf, scatter, settings } = problem;
  const components = settings.components as number;
  const classCount = scatter.counts.length;
  const truth = pick(classOf, rows);
  const spaces = [];
  for (const candidate of problem.candidates) {
    const { axes, unseen } = yield* discriminants(scatter, candidate);
    if (axes.rows <= components) return null;
    const centres = yield* meansByClass(pickRows(unseen, rows), truth, classCount);
    const leading = yield* against(columnRange(unseen, 0, components), columnRange(centres, 0, components));
    const scores = nearness(leading, rows, "euclidean");
    const right = truth.filter((own, row) => argmax(rowOf(scores, row)) === own).length;
    spaces.push({ ...candidate, axes, unseen, centres, right });
  }
  const { whitening, shrinkage, axes, unseen, centres } = spaces[argmax(spaces.map(({ right }) => right))];

  const dimension = axes.rows;
  const within =
    sum(squaredLengths(residuals(pickRows(unseen, rows), truth, centres))) / Math.max(1, rows.length - classCount);
  const floor = (LEAST_SPREAD * LEAST_SPREAD * sum(squaredLengths(centres))) / classCount;
  const spread = Math.sqrt(Math.max(within, floor) / dimension) || 1;
  const start = rowRange(identity(dimension), 0, components);
  const { basis, history } = settings.evolve
    ? yield* evolveBasis(
        scaleEachRow(centres, () => 1 / spread),
        start,
        settings,
        random,
        context,
      )
    : { basis: start, history: [] };

  // Unseen rows fall short of the training rows' means, so the held-out rows' means are the better prototypes.
  const means = yield* coordinates(centres, basis);
  const { sharpness } = calibrateOn(
    yield* against(yield* coordinates(unseen, basis), means),
    classOf,
    rows,
    settings.distance,
  );
  const features = yield* featuresAlong(yield* multiply(basis, axes), whitening, means, {
    distance: settings.distance,
    sharpness,
  });
  const none = new Int32Array(0);
  return {
    ...features,
    space: "range-between",
    shrinkage,
    search: { outcome: settings.evolve ? "evolved" : "first-axes", dimension },
    history,
    partition: inTrainingRows({ fitting: rows, prototype: none, validation: problem.grouped ? none : rows }, problem),
  };
}

/** An evolution strategy: each generation scatters around the mean of the last one's best quarter, by a shrinking step. */
function evolveBasis(
  centres: Dense,
  start: Dense,
  options: Required<EvolutionOptions>,
  random: Random,
  context: FitContext,
): Steps<{ basis: Dense; history: Generation[] }> {
  const { populationSize, generations } = options;
  const decay = log(LAST_STEP / FIRST_STEP) / Math.max(1, generations - 1);
  const stepAt = (generation: number): number => (FIRST_STEP * exp(decay * generation)) / Math.sqrt(start.columns);
  return withBases(centres, start, populationSize, function* (bases) {
    let basis = start;
    bases.breed(0, Int32Array.of(0), stepAt(0), random.bits());
    const history = yield* evolve(
      {
        *score(): Steps<Float64Array> {
          return (yield* bases.overlaps()).map((overlap) => -overlap);
        },
        keep(individual): void {
          basis = bases.read(individual);
        },
        breed(fitness, generation): void {
          const order = range(populationSize).sort((a, b) => fitness[b] - fitness[a] || a - b);
          bases.breed(
            order[0],
            order.subarray(0, Math.ceil(populationSize / 4)),
            stepAt(generation + 1),
            random.bits(),
          );
        },
      },
      options,
      context,
    );
    return { basis, history };
  });
}
