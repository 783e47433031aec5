import { argmax, type Dense, identity, pickRows, range, rowOf, rowRange, sum } from "../../../data/dense.js";
import { pick } from "../../../data/labels.js";
import type { Steps } from "../../../data/steps.js";
import type { EvolutionOptions } from "../../../evolution/evolve.js";
import { judge } from "../../../heads/fit-nearest.js";
import { type HeldOut, someAnswers } from "../../../held-out/held-out.js";
import { against } from "../../../held-out/products.js";
import { multiply } from "../../../kernels/algebra/product.js";
import type { Distance } from "../../../kernels/prototypes/distances.js";
import { complementBasis, complementEncoding, decodeGenome } from "../../../kernels/search/complement.js";
import { type Encoding, genomeBytes } from "../../../kernels/search/genomes.js";
import { coordinates, scaleEachRow, squaredLengths } from "../../../linalg/rows.js";
import { withinSquares } from "../../../ridge/whitening.js";
import type { Discriminants } from "../../discriminant/discriminants.js";
import type { Problem } from "../../discriminant/features.js";
import { firstAxes } from "./first-axes.js";
import { type GenomeResult, meansTrial, searchGenomes, setBit } from "./genome-search.js";
import { limit, partitionRows } from "./partition.js";
import { type Found, inTrainingRows, rowsOfRun, type SearchRun } from "./search.js";

/**
 * The part of the class means' spread that a subspace must keep. It is high because the axes were found with the
 * held-out rows in, so scores in the first few are optimistically biased.
 */
export const KEPT_SPREAD = 0.99;
/** The fitness falls by this much for each unit of spread short of that. */
export const SHORTFALL_COST = 10;

export interface PruneSearch {
  readonly kind: "prune";
  readonly evolution: Required<EvolutionOptions>;
}

/**
 * Looks for fewer features at no less accuracy. The search sees half of the rows and can overfit them, so the other
 * rows decide. A subspace stands only if they find it no worse than the whole space, by the Brier score and by their
 * margins, which still differ when every row is right. If the winner fails, runs of first axes are tried.
 */
export function* pruneSearch(problem: Problem, { evolution }: PruneSearch, run: SearchRun): Steps<Found> {
  const { classOf, groupOf, distance } = problem;
  const rows = rowsOfRun(problem, run);
  const wholeSpace = yield* firstAxes(problem, null, rows);
  const lda = wholeSpace.lda as Discriminants;
  const { axes, means, unseen } = lda;
  const dimension = axes.rows;
  if (dimension <= 1 || withinSquares(problem.scatter) === 0) return wholeSpace;

  const labelled = { classOf: pick(classOf, rows), classCount: means.rows, groupOf: groupOf && pick(groupOf, rows) };
  const half = pick(rows, partitionRows(labelled, 0, { by: "rows", share: 0.5 }, run.random).fitting);
  const validation = limit({ classOf, classCount: means.rows }, half, half.length, run.random);
  const { genome, measures, whole, history } = yield* evolveSubspace(problem, lda, validation, evolution, run);
  const unpruned = { ...wholeSpace, provenance: { ...wholeSpace.provenance, history } };
  const inHalf = new Set(half);
  const others = range(classOf.length).filter((row) => !inHalf.has(row));
  if (others.length === 0) return unpruned;

  const winner = yield* complementBasis(decodeGenome(genome, dimension));
  const contenders = measures.accuracy >= whole.accuracy ? [winner] : [];
  for (let count = 1; count < dimension; count = Math.ceil(1.4 * count)) {
    contenders.push(rowRange(identity(dimension), 0, count));
  }
  const held = someAnswers(wholeSpace.chosen.heldOut, others, pickRows(unseen, others));
  const review = (basis: Dense): Steps<Review> => reviewBasis(basis, held, means, distance);
  const complete = yield* review(identity(dimension));
  for (const basis of contenders) {
    const prototypes = yield* coordinates(means, basis);
    if (sum(squaredLengths(prototypes)) < KEPT_SPREAD * sum(squaredLengths(means))) continue;
    const { margin, cost } = yield* review(basis);
    if (margin < complete.margin || cost > complete.cost) continue;
    const evolved = basis === winner;
    const partition =
      evolved && !problem.grouped ? inTrainingRows({ fitting: rows, prototype: rows, validation }, problem) : null;
    return {
      ...wholeSpace,
      directions: yield* multiply(basis, axes),
      calibrationRows: others,
      provenance: { search: { outcome: evolved ? "evolved" : "first-axes", dimension }, history, partition },
    };
  }
  return unpruned;
}

/** Evolves a subspace of the discriminant axes, judged on the `validation` rows of the sample. */
function evolveSubspace(
  { classOf, distance }: Problem,
  { means, unseen }: Discriminants,
  validation: Int32Array,
  options: Required<EvolutionOptions>,
  { random, context }: SearchRun,
): Steps<GenomeResult> {
  const dimension = means.columns;
  const spread = sum(squaredLengths(means));
  const encoding = complementEncoding(dimension);
  return searchGenomes(
    {
      trial: meansTrial(means, pickRows(unseen, validation), pick(classOf, validation), distance),
      encoding,
      options,
      random,
      // The penalty on the number of features is less than one misclassified row, so it only breaks ties.
      fitness: ({ accuracy, between, components }) =>
        accuracy -
        components / dimension / validation.length / 2 -
        SHORTFALL_COST * Math.max(0, KEPT_SPREAD - between / spread),
      founders: firstAxesGenomes(encoding, dimension, Math.ceil(options.populationSize / 2)),
      // These fitnesses lie close together. With the best at 0, roulette selection measures each from the worst.
      scaleFitness(fitness): number[] {
        const best = fitness[argmax(fitness)];
        return Array.from(fitness, (value) => value - best);
      },
    },
    context,
  );
}

interface Review {
  /** The rows' mean distance inside their own class's nearest boundary. */
  readonly margin: number;
  readonly cost: number;
}

/** `basis` is features × discriminant axes; `held` and `means` are rows and classes in those axes. */
function* reviewBasis(basis: Dense, held: HeldOut<Dense>, means: Dense, distance: Distance): Steps<Review> {
  const { truth } = held;
  const rows = yield* coordinates(held.answers, basis);
  const prototypes = yield* coordinates(means, basis);
  // Nearest by cosine is nearest by Euclidean distance among prototypes of length 1.
  const lengths = squaredLengths(prototypes).map((squared) => (distance === "cosine" && Math.sqrt(squared)) || 1);
  const points = scaleEachRow(prototypes, (index) => 1 / lengths[index]);
  const [products, among, norms] = [
    yield* coordinates(rows, points),
    yield* coordinates(points, points),
    squaredLengths(points),
  ];
  let margin = 0;
  for (const [row, own] of truth.entries()) {
    const [xu, uv] = [rowOf(products, row), rowOf(among, own)];
    let least = Number.POSITIVE_INFINITY;
    for (let j = 0; j < xu.length; j++) {
      const apart = Math.sqrt(norms[own] + norms[j] - 2 * uv[j]);
      if (j !== own) least = Math.min(least, apart > 0 ? (xu[own] - xu[j] - (norms[own] - norms[j]) / 2) / apart : 0);
    }
    margin += least / truth.length;
  }
  return { margin, cost: judge({ ...held, answers: yield* against(rows, prototypes) }, { distance }).calibration.cost };
}

/** Genomes that keep the first k axes, for up to `count` values of k from the largest down. */
function firstAxesGenomes(encoding: Encoding, dimension: number, count: number): Uint8Array[] {
  const founders = Math.min(count, dimension - 1);
  return Array.from({ length: founders }, (_, founder) => {
    const genome = new Uint8Array(genomeBytes(encoding));
    // The complement of the last axis is the other axes, in order.
    for (let bit = encoding.boundary - 11; bit < encoding.boundary; bit++) setBit(genome, bit);
    const kept = Math.ceil(((dimension - 1) * (founders - founder)) / founders);
    for (let axis = 0; axis < kept; axis++) setBit(genome, encoding.boundary + axis);
    return genome;
  });
}
