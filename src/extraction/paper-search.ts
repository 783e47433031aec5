import type { FitContext } from "../core/context.js";
import { type Dense, pickRows, range, rowRange, zeros } from "../core/dense.js";
import { EvofeatError, show } from "../core/errors.js";
import { countClasses, pick } from "../core/labels.js";
import type { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import { complementBasis, complementEncoding, decodeGenome } from "../kernels/complement.js";
import { multiply } from "../kernels/product.js";
import type { Measures, Trial } from "../kernels/trial.js";
import { searchGenomes } from "./genome-search.js";
import type { DEFESettings, Space } from "./options.js";
import { type Partition, partitionRows, type Resampling } from "./partition.js";
import { bestCandidate, type Problem } from "./problem.js";
import { coordinates, meanRow, meansByClass, shiftRows } from "./rows.js";
import { compress, scatterRows, searchSpace } from "./search-space.js";
import { featuresAlong, type Provenance, requireComponents, type Subspace } from "./subspace.js";
import { whiten } from "./whitening.js";

/** Section 2.3: the search as the paper has it, judged on validation rows that were set aside. */
export function* paperSearch(
  problem: Problem,
  resampling: Resampling | null,
  random: Random,
  context: FitContext,
): Steps<Subspace> {
  const { classOf, groupOf, scatter, settings } = problem;
  const { whitening, shrinkage, sharpness } = bestCandidate(problem, range(classOf.length));
  const perClass = settings.evolve ? (settings.validationRows as number) : 0;
  const partition = partitionRows(
    { classOf, classCount: scatter.counts.length, groupOf },
    perClass,
    resampling,
    random,
  );
  const { space, basis, trial } = yield* makeTrial(problem, yield* whiten(problem.scores, whitening), partition);

  const dimension = basis.rows;
  const components = settings.components === "auto" ? 0 : settings.components;
  requireComponents(components, dimension, `the dimension of the space "${space}" is`);
  let directions = rowRange(basis, 0, components || dimension);
  let provenance: Provenance = {
    search: { outcome: directions.rows === dimension ? "whole-space" : "first-axes", dimension },
    history: [],
    partition: null,
  };
  // A complement always drops a direction, so a space with none to spare is used as it is.
  if (dimension > Math.max(1, components) && partition.validation.length > 0) {
    const fitness = fitnessOf(settings);
    const encoding = complementEncoding(dimension, components);
    const { genome, measures, whole, history } = yield* searchGenomes(
      { trial, encoding, options: settings, random, fitness },
      context,
    );
    provenance = { ...provenance, history };
    if (settings.preset === "paper" || components > 0 || fitness(measures) > fitness(whole)) {
      directions = yield* multiply(yield* complementBasis(decodeGenome(genome, dimension, components)), basis);
      provenance = {
        search: { outcome: "evolved", dimension },
        history,
        partition: inTrainingRows(partition, problem),
      };
    }
  }
  const means = yield* coordinates(yield* whiten(scatter.means, whitening), directions);
  const features = yield* featuresAlong(directions, whitening, means, {
    distance: settings.distance,
    sharpness: problem.sharpness ?? sharpness,
  });
  return { ...features, ...provenance, space, shrinkage };
}

/** The search space of whitened rows, and in its coordinates all that an individual is judged on. */
function* makeTrial(
  { classOf, scatter, settings }: Problem,
  rows: Dense,
  { fitting, prototype, validation }: Partition,
): Steps<{ space: Space; basis: Dense; trial: Trial }> {
  const classCount = scatter.counts.length;
  const spread = yield* scatterRows(pickRows(rows, fitting), pick(classOf, fitting), classCount);
  const { space, basis } = yield* searchSpace(spread, settings.space, settings.whitening === "total");
  const counts = countClasses(pick(classOf, prototype), classCount);
  const judged = range(classCount).filter((index) => counts[index] > 0);
  const means = yield* meansByClass(pickRows(rows, prototype), pick(classOf, prototype), classCount);
  // Euclidean distances do not depend on the origin, so about the fitting rows' mean their prototypes give d_b too.
  const carried = prototype === fitting && settings.distance === "euclidean";
  const origin = carried ? meanRow(means, counts) : null;
  const inSpace = (part: Dense): Steps<Dense> =>
    coordinates(
      shiftRows(part, () => origin),
      basis,
    );
  const trial = {
    prototypes: yield* inSpace(pickRows(means, judged)),
    validation: yield* inSpace(pickRows(rows, validation)),
    truth: validation.map((row) => judged.indexOf(classOf[row])),
    between: carried ? zeros(0, basis.rows) : yield* compress(yield* coordinates(spread.between, basis), spread.scale),
    prototypeWeights: carried ? Array.from(judged, (own) => counts[own] / fitting.length) : [],
    within: yield* compress(yield* coordinates(spread.within, basis), spread.scale),
    distance: settings.distance,
  };
  return { space, basis, trial };
}

export function inTrainingRows({ fitting, prototype, validation }: Partition, { rows }: Problem): Partition {
  return { fitting: pick(rows, fitting), prototype: pick(rows, prototype), validation: pick(rows, validation) };
}

/** Eq. 14 and 15, or the caller's own. */
function fitnessOf({ fitness, accuracyWeight }: DEFESettings): (measures: Measures) => number {
  const weight = accuracyWeight as number;
  if (fitness === null) return ({ accuracy, between, within }) => weight * accuracy + (1 - weight) * (between - within);
  return (measures) => {
    const value = fitness(measures);
    // Sums over a population must stay finite too.
    if (typeof value === "number" && Math.abs(value) < 1e300) return value;
    throw new EvofeatError(
      "INVALID_OPTION",
      `The fitness function returned ${show(value)} for ${JSON.stringify(measures)}. It must return a finite number; ` +
        "note that within is 0 in the null space.",
    );
  };
}
