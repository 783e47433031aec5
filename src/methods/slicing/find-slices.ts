import type { FitContext } from "../../data/context.js";
import { sum } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import type { Training } from "../../data/fit.js";
import type { Generation } from "../../data/interfaces.js";
import { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { evolve } from "../../evolution/evolve.js";
import { nonDominated, prune } from "../../evolution/spea.js";
import { relevanceOf } from "../../kernels/information/class-information.js";
import type { Planes } from "../../kernels/information/states.js";
import { climbWithoutMatrix } from "../../kernels/slicing/slice-rows.js";
import { type SliceSearch, withSliceSearch } from "../../kernels/slicing/slice-search.js";
import { discretizeByClass } from "../../steps/discretize/discretize.js";
import { measureSlices } from "./measure.js";
import type { Slices } from "./model.js";
import { planSearch, type ResolvedSlicing, type SearchPlan, type SliceSettings } from "./options.js";
import { randomSlicing, SlicePopulation } from "./slice-population.js";
import { blocksOf, informationTask, sliceTableTask } from "./tasks.js";
import { searchWide } from "./wide-search.js";

/** The time grows with the square of the columns, and would pass an hour. */
const MOST_COLUMNS = 200_000;
/** On few columns a climb is cheap and local optima matter, so `refine` also climbs from random slicings. */
const MOST_RESTARTS = 1000;
const RESTART_WORK = 200_000;

export interface FoundSlices {
  readonly options: ResolvedSlicing;
  /** In falling order of mean φ. It has one member unless the slicing is "pareto". */
  readonly front: readonly Slices[];
  readonly history: readonly Generation[];
}

interface SlicingProblem extends SearchPlan {
  readonly planes: Planes;
  readonly relevance: Float64Array;
  readonly context: FitContext;
}

interface Searched {
  readonly slicings: readonly Uint8Array[];
  readonly history: readonly Generation[];
  /** Each column's summed information with all columns, where the search found that out. */
  readonly totals?: Float64Array;
}

const SEARCHES: Record<SearchPlan["search"], (problem: SlicingProblem, start: Uint8Array) => Promise<Searched>> = {
  none: async (_, start) => ({ slicings: [start], history: [] }),
  matrix: searchWithMatrix,
  rows: searchWithoutMatrix,
  wide: climbWide,
};

/** The Slice step. `matrixColumns` is the most columns whose information matrix is held in memory. */
export async function findSlices(
  training: Training,
  settings: SliceSettings,
  matrixColumns?: number,
): Promise<FoundSlices> {
  const { view, context, target, warnings } = training;
  const { counts } = target;
  if (view.columns > MOST_COLUMNS) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `X has ${view.columns} columns, and SliceAggregate takes at most ${MOST_COLUMNS}. Select fewer first, such as with MRMR in a Pipeline.`,
    );
  }
  const { columns, planes } = await context.run(discretizeByClass(view, target, settings));
  const plan = planSearch(settings, columns.length, view.columns, matrixColumns);
  const { options } = plan;
  warnings.push(...plan.warnings);
  const problem = { ...plan, planes, relevance: await context.run(relevanceOf(planes, counts)), context };
  const start = randomSlicing(columns.length, options.slices, new Random(options.seed, "random slicing"));
  const candidates = await SEARCHES[plan.search](problem, start);

  const measured: (Slices & { objectives: readonly number[] })[] = [];
  for (const labels of candidates.slicings) {
    const found = await context.run(measureSlices(problem, options.slices, labels, candidates.totals));
    const quality = found.map((slice) => slice.quality);
    measured.push({
      slices: found.map(({ members }) => members.map((at) => columns[at])),
      quality,
      objectives: quality,
    });
  }
  const front = nonDominated(measured)
    .sort((a, b) => sum(b.quality) - sum(a.quality))
    .map(({ slices, quality }) => ({ slices, quality }));
  return { options, front, history: candidates.history };
}

async function climbWide(problem: SlicingProblem): Promise<Searched> {
  const { sweeps } = problem;
  const { slices, seed } = problem.options;
  const { labels, totals, start } = await searchWide(problem, {
    slices,
    sweeps,
    random: new Random(seed, "wide search"),
  });
  return { slicings: [labels], history: [{ best: start, mean: start }], totals };
}

async function searchWithMatrix(problem: SlicingProblem, start: Uint8Array): Promise<Searched> {
  const { planes, relevance, options, context } = problem;
  const blocks = await context.map(informationTask, blocksOf(planes), "information block");
  return context.run(
    withSliceSearch(blocks, relevance, function* (search) {
      if (options.generations === 0) return { slicings: yield* refine(problem, search, [start]), history: [] };
      const population = new SlicePopulation(search, planes.columns, options);
      const history = yield* evolve(population, options, context);
      const slicings = population.results();
      if (!options.refine) return { slicings, history };
      const random = new Random(options.seed, "restarts");
      const length = Math.min(MOST_RESTARTS, Math.floor(RESTART_WORK / (planes.columns * planes.columns)));
      const restarts = Array.from({ length }, () => randomSlicing(planes.columns, options.slices, random));
      return { slicings: yield* refine(problem, search, [...slicings, ...restarts]), history };
    }),
  );
}

function* refine(
  { options, sweeps, context }: SlicingProblem,
  search: SliceSearch,
  starts: Uint8Array[],
): Steps<Uint8Array[]> {
  const pareto = options.slicing === "pareto";
  const ends = [];
  for (const start of starts) {
    const rules = { pareto, sweeps };
    const { labels, quality } = yield* search.climb({ slices: options.slices, labels: start }, rules);
    ends.push({ labels, objectives: quality.sort((a, b) => a - b) });
    context.report({ stage: "refine", done: ends.length, total: starts.length });
  }
  return prune(nonDominated(ends), pareto ? options.archiveSize : 1).map(({ labels }) => labels);
}

async function searchWithoutMatrix(problem: SlicingProblem, labels: Uint8Array): Promise<Searched> {
  const { planes, relevance, options, context } = problem;
  const start = { slices: options.slices, labels };
  const inputs = blocksOf(planes).map((block) => ({ ...block, ...start }));
  const [table, ...parts] = await context.map(sliceTableTask, inputs, "information block");
  for (const part of parts) for (let at = 0; at < table.length; at++) table[at] += part[at];
  context.report({ stage: "refine", done: 0, total: 1 });
  const rules = { pareto: false, sweeps: problem.sweeps };
  const climbed = await context.run(climbWithoutMatrix(planes, relevance, start, table, rules));
  context.report({ stage: "refine", done: 1, total: 1 });
  return { slicings: [climbed.labels], history: [] };
}
