import type { FitContext } from "../core/context.js";
import { type Dense, identity, pickRows, range, rowRange, stack, zeros } from "../core/dense.js";
import { pick } from "../core/labels.js";
import type { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import { complementBasis, complementEncoding, decodeGenome } from "../kernels/complement.js";
import { type Encoding, genomeBytes } from "../kernels/genomes.js";
import { orthonormalise } from "../kernels/gram-schmidt.js";
import { multiply } from "../kernels/product.js";
import type { Measures } from "../kernels/trial.js";
import { type Discriminants, discriminants } from "./discriminants.js";
import { fewFeatures } from "./few-features.js";
import { searchGenomes, setBit } from "./genome-search.js";
import { against, calibrateOn } from "./held-out.js";
import { inTrainingRows } from "./paper-search.js";
import { limit, partitionRows, type Resampling } from "./partition.js";
import { bestCandidate, type Problem, wantsFew } from "./problem.js";
import { coordinates } from "./rows.js";
import { featuresAlong, type Provenance, requireComponents, type Subspace } from "./subspace.js";
import { whiten, withinSquares } from "./whitening.js";

/** The search in the discriminant axes, judged on rows that were left out one at a time. */
export function* tunedSearch(
  problem: Problem,
  resampling: Resampling | null,
  random: Random,
  context: FitContext,
): Steps<Subspace> {
  const { classOf, groupOf, scatter, settings } = problem;
  const rows = partitionRows({ classOf, classCount: scatter.counts.length, groupOf }, 0, resampling, random).fitting;
  if (wantsFew(settings, scatter.counts.length)) {
    const few = yield* fewFeatures(problem, rows, random, context);
    if (few !== null) return few;
  }

  const candidate = bestCandidate(problem, rows);
  const { whitening, shrinkage } = candidate;
  const space = yield* discriminants(scatter, candidate);
  const dimension = space.axes.rows;
  let { sharpness } = candidate;
  let directions = space.axes;
  let provenance: Provenance = { search: { outcome: "whole-space", dimension }, history: [], partition: null };
  if (settings.components !== "auto") {
    directions = yield* widen(space.axes, settings.components);
  } else if (settings.evolve && dimension > 1 && withinSquares(scatter) > 0) {
    const fewer = yield* fewerFeatures(problem, space, rows, random, context);
    provenance = fewer.provenance;
    if (fewer.basis !== null) [directions, sharpness] = [yield* multiply(fewer.basis, space.axes), fewer.sharpness];
  }
  const means = yield* coordinates(yield* whiten(scatter.means, whitening), directions);
  const features = yield* featuresAlong(directions, whitening, means, { distance: settings.distance, sharpness });
  return { ...features, ...provenance, space: "range-between", shrinkage };
}

/** Makes up more features than the class means span with what is left of the first principal axes. */
function* widen(axes: Dense, components: number): Steps<Dense> {
  requireComponents(components, axes.columns, "the rank of the training rows is");
  if (components <= axes.rows) return rowRange(axes, 0, components);
  const leading = rowRange(identity(axes.columns), 0, Math.min(axes.columns, components + axes.rows));
  return rowRange(yield* orthonormalise(stack([axes, leading])), 0, components);
}

/** Accuracy, less a charge for the features that never amounts to one row. */
export function thriftyFitness(
  { accuracy, components }: Pick<Measures, "accuracy" | "components">,
  dimension: number,
  rows: number,
): number {
  return accuracy - components / dimension / rows / 2;
}

/**
 * Looks for fewer features at no less accuracy. The search can fit its rows' luck, so its winner must also have no
 * worse a Brier score than the whole space, on the rows that it was not judged on.
 */
function* fewerFeatures(
  problem: Problem,
  { means, unseen }: Discriminants,
  rows: Int32Array,
  random: Random,
  context: FitContext,
): Steps<{ basis: Dense | null; sharpness: number; provenance: Provenance }> {
  const { classOf, groupOf, settings } = problem;
  const dimension = means.columns;
  const labelled = { classOf: pick(classOf, rows), classCount: means.rows, groupOf: groupOf && pick(groupOf, rows) };
  const half = pick(rows, partitionRows(labelled, 0, { by: "rows", share: 0.5 }, random).fitting);
  const validation = limit({ classOf, classCount: means.rows }, half, half.length, random);
  const none = zeros(0, dimension);
  const trial = {
    prototypes: means,
    validation: pickRows(unseen, validation),
    truth: pick(classOf, validation),
    between: none,
    within: none,
    distance: settings.distance,
  };
  const encoding = complementEncoding(dimension);
  const { genome, measures, whole, history } = yield* searchGenomes(
    {
      trial,
      encoding,
      options: settings,
      random,
      fitness: (measured) => thriftyFitness(measured, dimension, validation.length),
      founders: firstAxes(encoding, dimension, Math.ceil(settings.populationSize / 2)),
      relative: true,
    },
    context,
  );

  const basis = yield* complementBasis(decodeGenome(genome, dimension));
  const inHalf = new Set(half);
  const others = range(classOf.length).filter((row) => !inHalf.has(row));
  const reduced = yield* against(yield* coordinates(unseen, basis), yield* coordinates(means, basis));
  const complete = yield* against(unseen, means);
  const brier = (heldOut: typeof reduced): number => calibrateOn(heldOut, classOf, others, settings.distance).brier;
  if (measures.accuracy < whole.accuracy || others.length === 0 || brier(reduced) > brier(complete)) {
    return {
      basis: null,
      sharpness: 0,
      provenance: { search: { outcome: "whole-space", dimension }, history, partition: null },
    };
  }
  const partition = problem.grouped ? null : inTrainingRows({ fitting: rows, prototype: rows, validation }, problem);
  return {
    basis,
    sharpness: calibrateOn(reduced, classOf, rows, settings.distance).sharpness,
    provenance: { search: { outcome: "evolved", dimension }, history, partition },
  };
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
