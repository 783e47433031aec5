import { argmax, type Dense, identity, pickRows, range, rowOf, rowRange, sum } from "../../../data/dense.js";
import type { Generation } from "../../../data/interfaces.js";
import { pick } from "../../../data/labels.js";
import type { Steps } from "../../../data/steps.js";
import { type EvolutionOptions, evolve } from "../../../evolution/evolve.js";
import { against, nearness } from "../../../held-out/products.js";
import { multiply } from "../../../kernels/algebra/product.js";
import { exp, log } from "../../../kernels/math.js";
import { withBases } from "../../../kernels/search/bases.js";
import {
  columnRange,
  coordinates,
  meansByClass,
  residuals,
  scaleEachRow,
  squaredLengths,
} from "../../../linalg/rows.js";
import { discriminants } from "../../discriminant/discriminants.js";
import type { Problem } from "../../discriminant/features.js";
import { firstAxes } from "./first-axes.js";
import { type Found, inTrainingRows, rowsOfRun, type SearchRun } from "./search.js";

/** The length of a mutation, for a unit vector, in the first generation and the last. */
const FIRST_STEP = 0.5;
const LAST_STEP = 0.05;
/** Classes count as at least this wide, beside the spread of their means, so that classes with no spread still overlap measurably. */
export const LEAST_SPREAD = 0.01;

export interface OverlapSearch {
  readonly kind: "overlap";
  readonly components: number;
  /** Null keeps the first axes, from which the search would start. */
  readonly evolution: Required<EvolutionOptions> | null;
}

/**
 * LDA's first axes mostly separate classes that are far apart already. This evolves the k directions in which the
 * held-out rows' classes overlap least. Where the class means span no more than k dimensions, it keeps them all.
 */
export function* overlapSearch(
  problem: Problem,
  { components, evolution }: OverlapSearch,
  run: SearchRun,
): Steps<Found> {
  const { classOf, scatter } = problem;
  const rows = rowsOfRun(problem, run);
  const classCount = scatter.counts.length;
  const truth = pick(classOf, rows);
  const spaces = [];
  for (const chosen of problem.tried) {
    const lda = yield* discriminants(scatter, chosen);
    const { axes, unseen } = lda;
    if (axes.rows <= components) return yield* firstAxes(problem, components, rows);
    const centres = yield* meansByClass(pickRows(unseen, rows), truth, classCount);
    const leading = yield* against(columnRange(unseen, 0, components), columnRange(centres, 0, components));
    const scores = nearness(leading, rows, "euclidean");
    const right = truth.filter((own, row) => argmax(rowOf(scores, row)) === own).length;
    spaces.push({ chosen, lda, centres, right });
  }
  const { chosen, lda, centres } = spaces[argmax(spaces.map(({ right }) => right))];
  const { axes, unseen } = lda;

  const dimension = axes.rows;
  const within =
    sum(squaredLengths(residuals(pickRows(unseen, rows), truth, centres))) / Math.max(1, rows.length - classCount);
  const floor = (LEAST_SPREAD * LEAST_SPREAD * sum(squaredLengths(centres))) / classCount;
  const spread = Math.sqrt(Math.max(within, floor) / dimension) || 1;
  const start = rowRange(identity(dimension), 0, components);
  const standardised = scaleEachRow(centres, () => 1 / spread);
  const { basis, history } = evolution
    ? yield* evolveBasis(standardised, start, evolution, run)
    : { basis: start, history: [] };

  // New rows lie nearer the origin than the training rows' means, so the held-out rows' means are the better prototypes.
  const prototypes = yield* coordinates(centres, basis);
  const none = new Int32Array(0);
  return {
    chosen,
    directions: yield* multiply(basis, axes),
    prototypes,
    calibrationRows: rows,
    lda,
    space: "range-between",
    provenance: {
      search: { outcome: evolution ? "evolved" : "first-axes", dimension },
      history,
      partition: inTrainingRows({ fitting: rows, prototype: none, validation: problem.grouped ? none : rows }, problem),
    },
  };
}

/**
 * An evolution strategy: each generation scatters around the mean of the last one's best quarter, by a shrinking step.
 * `centres` is classes × discriminant axes, and `start` is features × discriminant axes.
 */
function evolveBasis(
  centres: Dense,
  start: Dense,
  options: Required<EvolutionOptions>,
  { random, context }: SearchRun,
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
