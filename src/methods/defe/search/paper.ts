import { type Dense, pickRows, range, rowRange, zeros } from "../../../data/dense.js";
import { EvofeatError, show } from "../../../data/errors.js";
import { countClasses, pick } from "../../../data/labels.js";
import type { Steps } from "../../../data/steps.js";
import type { EvolutionOptions } from "../../../evolution/evolve.js";
import { multiply } from "../../../kernels/algebra/product.js";
import { complementBasis, complementEncoding, decodeGenome } from "../../../kernels/search/complement.js";
import type { Measures, Trial } from "../../../kernels/search/trial.js";
import { coordinates, meanRow, meansByClass, shiftRows } from "../../../linalg/rows.js";
import { requireComponents } from "../../../models/limits.js";
import { whiten } from "../../../ridge/whitening.js";
import type { Problem } from "../../discriminant/features.js";
import type { Partition, Space } from "../../discriminant/provenance.js";
import { bestWhitened } from "../../discriminant/whitenings.js";
import { searchGenomes } from "./genome-search.js";
import { partitionRows } from "./partition.js";
import { type Found, inTrainingRows, type SearchRun, unsearched } from "./search.js";
import { compress, scatterRows, searchSpace } from "./search-space.js";

export interface PaperSearch {
  readonly kind: "paper";
  /** The first of these that is large enough is searched. */
  readonly spaces: readonly Space[];
  /** The rows of each class that are set aside to judge individuals. With 0 the space is kept as it is. */
  readonly validationPerClass: number;
  /** Null where the search decides. */
  readonly components: number | null;
  /** π_a of eq. 15, or the caller's own function in its place. */
  readonly fitness: number | ((measures: Measures) => number);
  /** Keeps the whole space unless the winner is fitter. */
  readonly wholeSpaceCompetes: boolean;
  readonly evolution: Required<EvolutionOptions>;
}

/** Section 2.3: the search as the paper has it, judged on validation rows that were set aside. */
export function* paperSearch(
  problem: Problem,
  search: PaperSearch,
  { resampling, random, context }: SearchRun,
): Steps<Found> {
  const { classOf, groupOf, scatter } = problem;
  const calibrationRows = range(classOf.length);
  const chosen = bestWhitened(problem, calibrationRows);
  const labelled = { classOf, classCount: scatter.counts.length, groupOf };
  const partition = partitionRows(labelled, search.validationPerClass, resampling, random);
  const whitened = yield* whiten(problem.scores, chosen.whitening);
  const { space, basis, trial } = yield* makeTrial(problem, whitened, partition, search.spaces);

  const dimension = basis.rows;
  // To the genome, 0 components means any number.
  const components = search.components ?? 0;
  requireComponents(components, dimension, `the dimension of the space "${space}" is`);
  const directions = rowRange(basis, 0, components || dimension);
  const unsearchable = {
    chosen,
    calibrationRows,
    space,
    directions,
    provenance: unsearched(directions.rows, dimension),
  };
  // A complement always drops a direction, so a space with none to spare is used as it is.
  if (dimension <= Math.max(1, components)) return unsearchable;
  const validationPerClass = Math.max(...countClasses(pick(classOf, partition.validation), labelled.classCount));
  const plain = { ...unsearchable, validationPerClass };
  if (validationPerClass === 0) return plain;

  const fitness = fitnessOf(search.fitness);
  const encoding = complementEncoding(dimension, components);
  const { genome, measures, whole, history } = yield* searchGenomes(
    { trial, encoding, options: search.evolution, random, fitness },
    context,
  );
  if (search.wholeSpaceCompetes && !(fitness(measures) > fitness(whole))) {
    return { ...plain, provenance: { ...plain.provenance, history } };
  }
  return {
    ...plain,
    directions: yield* multiply(yield* complementBasis(decodeGenome(genome, dimension, components)), basis),
    provenance: { search: { outcome: "evolved", dimension }, history, partition: inTrainingRows(partition, problem) },
  };
}

/** The search space of whitened `rows` (sample rows × axes), and in its coordinates all that an individual is judged on. */
function* makeTrial(
  { classOf, scatter, distance }: Problem,
  rows: Dense,
  { fitting, prototype, validation }: Partition,
  spaces: readonly Space[],
): Steps<{ space: Space; basis: Dense; trial: Trial }> {
  const classCount = scatter.counts.length;
  const spread = yield* scatterRows(pickRows(rows, fitting), pick(classOf, fitting), classCount);
  const { space, basis } = yield* searchSpace(spread, spaces);
  const counts = countClasses(pick(classOf, prototype), classCount);
  const judged = range(classCount).filter((index) => counts[index] > 0);
  const means = yield* meansByClass(pickRows(rows, prototype), pick(classOf, prototype), classCount);
  // Euclidean distances do not depend on the origin. With the fitting rows' mean as origin, the prototypes' squared
  // lengths also give d_b, which saves projecting the between-class rows.
  const carried = prototype === fitting && distance === "euclidean";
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
    distance,
  };
  return { space, basis, trial };
}

/** Eq. 14 and 15, or the caller's own. */
function fitnessOf(fitness: PaperSearch["fitness"]): (measures: Measures) => number {
  if (typeof fitness === "number")
    return ({ accuracy, between, within }) => fitness * accuracy + (1 - fitness) * (between - within);
  return (measures) => {
    const value = fitness(measures);
    // Sums over a population must stay finite too.
    if (typeof value === "number" && Math.abs(value) < 1e300) return value;
    throw new EvofeatError(
      "INVALID_OPTION",
      `The fitness function returned ${show(value)} for ${JSON.stringify(measures)}. It must return a finite number; ` +
        "note that within is 0 in the null space.",
      { option: "fitness" },
    );
  };
}
