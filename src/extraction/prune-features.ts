import { squaredLengths } from "../classifiers/nearest-rule.js";
import type { FitContext } from "../core/context.js";
import { type Dense, identity, pickRows, range, rowOf, rowRange, sum, zeros } from "../core/dense.js";
import { pick } from "../core/labels.js";
import type { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import { complementBasis, complementEncoding, decodeGenome } from "../kernels/complement.js";
import { type Encoding, genomeBytes } from "../kernels/genomes.js";
import type { Distance } from "../kernels/prototypes.js";
import type { Discriminants } from "./discriminants.js";
import { searchGenomes, setBit } from "./genome-search.js";
import { against, calibrateOn } from "./held-out.js";
import { inTrainingRows } from "./paper-search.js";
import { limit, partitionRows } from "./partition.js";
import type { Problem } from "./problem.js";
import { coordinates, scaleEachRow } from "./rows.js";
import type { Provenance } from "./subspace.js";

/** Nearly all of the class means' spread must stay, since axes found with the left-out rows in flatter the first ones. */
export const KEPT_SPREAD = 0.99;
/** In the search, each share of that spread that is missing costs this many times as much accuracy. */
export const SHORTFALL_COST = 10;

interface Pruned extends Provenance {
  /** Directions among the discriminant axes, or null where the whole space is better. */
  readonly kept: { basis: Dense; sharpness: number } | null;
}

/**
 * Looks for fewer features at no less accuracy. The search sees half of the rows and can fit their luck, so the other
 * rows decide. A subspace stands only if they find it no worse than the whole space, by the Brier score and by their
 * margins, which still tell when every row is right. If the winner fails, the first axes get their turn.
 */
export function* pruneFeatures(
  problem: Problem,
  space: Discriminants,
  rows: Int32Array,
  random: Random,
  context: FitContext,
): Steps<Pruned> {
  const { classOf, groupOf, settings } = problem;
  const { means, unseen } = space;
  const { distance } = settings;
  const dimension = means.columns;
  const labelled = { classOf: pick(classOf, rows), classCount: means.rows, groupOf: groupOf && pick(groupOf, rows) };
  const half = pick(rows, partitionRows(labelled, 0, { by: "rows", share: 0.5 }, random).fitting);
  const validation = limit({ classOf, classCount: means.rows }, half, half.length, random);
  const spread = sum(squaredLengths(means));
  const none = zeros(0, dimension);
  const judged = { validation: pickRows(unseen, validation), truth: pick(classOf, validation) };
  const encoding = complementEncoding(dimension);
  const { genome, measures, whole, history } = yield* searchGenomes(
    {
      trial: {
        ...judged,
        prototypes: means,
        between: none,
        within: none,
        prototypeWeights: Array(means.rows).fill(1),
        distance,
      },
      encoding,
      options: settings,
      random,
      // The charge for the features never amounts to one row.
      fitness: ({ accuracy, between, components }) =>
        accuracy -
        components / dimension / validation.length / 2 -
        SHORTFALL_COST * Math.max(0, KEPT_SPREAD - between / spread),
      founders: firstAxes(encoding, dimension, Math.ceil(settings.populationSize / 2)),
      relative: true,
    },
    context,
  );

  const winner = yield* complementBasis(decodeGenome(genome, dimension));
  const inHalf = new Set(half);
  const others = range(classOf.length).filter((row) => !inHalf.has(row));
  const review = (basis: Dense): Steps<Review> =>
    reviewBasis(basis, pickRows(unseen, others), pick(classOf, others), means, distance);
  const contenders = measures.accuracy >= whole.accuracy ? [winner] : [];
  for (let count = 1; count < dimension; count = Math.ceil(1.4 * count))
    contenders.push(rowRange(identity(dimension), 0, count));
  const keepWhole: Pruned = { kept: null, search: { outcome: "whole-space", dimension }, history, partition: null };
  if (others.length === 0) return keepWhole;
  const complete = yield* review(identity(dimension));
  for (const basis of contenders) {
    if (sum(squaredLengths(yield* coordinates(means, basis))) < KEPT_SPREAD * spread) continue;
    const { margin, brier, sharpness } = yield* review(basis);
    if (margin < complete.margin || brier > complete.brier) continue;
    const evolved = basis === winner;
    const partition =
      evolved && !problem.grouped ? inTrainingRows({ fitting: rows, prototype: rows, validation }, problem) : null;
    return {
      kept: { basis, sharpness },
      search: { outcome: evolved ? "evolved" : "first-axes", dimension },
      history,
      partition,
    };
  }
  return keepWhole;
}

interface Review {
  /** The rows' mean distance inside their own class's nearest boundary. */
  readonly margin: number;
  readonly brier: number;
  readonly sharpness: number;
}

function* reviewBasis(basis: Dense, unseen: Dense, truth: Int32Array, means: Dense, distance: Distance): Steps<Review> {
  const rows = yield* coordinates(unseen, basis);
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
  return { margin, ...calibrateOn(yield* against(rows, prototypes), truth, range(truth.length), distance) };
}

/** Genomes that keep the first k axes, for up to `count` values of k from the largest down. */
function firstAxes(encoding: Encoding, dimension: number, count: number): Uint8Array[] {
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
