import { pickRows, range } from "../../../data/dense.js";
import { pick } from "../../../data/labels.js";
import type { Steps } from "../../../data/steps.js";
import type { EvolutionOptions } from "../../../evolution/evolve.js";
import { rotationBasis, rotationEncoding } from "../../../kernels/search/rotations.js";
import { whiten } from "../../../ridge/whitening.js";
import type { Problem } from "../../discriminant/features.js";
import { meansTrial, searchGenomes } from "./genome-search.js";
import { limit } from "./partition.js";
import type { Found, SearchRun } from "./search.js";

export interface PursuitSearch {
  /** λ in accuracy + λ·√(Σ‖M_j − M‖²). Null makes that term worth at most one row. */
  readonly scatterWeight: number | null;
  readonly evolution: Required<EvolutionOptions>;
}

/** Liu and Wechsler (2000): evolves a Givens rotation of each pair of whitened axes, and which axes to keep. */
export function* pursuitSearch(
  problem: Problem,
  search: PursuitSearch,
  { random, context }: SearchRun,
): Steps<Found & { scatterWeight: number }> {
  const {
    classOf,
    tried: [chosen],
  } = problem;
  const rows = yield* whiten(problem.scores, chosen.whitening);
  const centres = yield* whiten(problem.scatter.means, chosen.whitening);
  const dimension = centres.columns;
  const judged = limit({ classOf, classCount: centres.rows }, range(rows.rows), rows.rows, random);
  const spread = Math.sqrt(centres.values.reduce((total, value) => total + value * value, 0)) || 1;
  const scatterWeight = search.scatterWeight ?? 1 / (judged.length * spread);
  const { genome, history } = yield* searchGenomes(
    {
      trial: meansTrial(centres, pickRows(rows, judged), pick(classOf, judged), problem.distance),
      encoding: rotationEncoding(dimension),
      options: search.evolution,
      random,
      fitness: ({ accuracy, between }) => accuracy + scatterWeight * Math.sqrt(between),
    },
    context,
  );
  return {
    chosen,
    directions: rotationBasis(genome, dimension),
    calibrationRows: range(rows.rows),
    space: "full",
    provenance: { search: { outcome: "evolved", dimension }, history, partition: null },
    scatterWeight,
  };
}
