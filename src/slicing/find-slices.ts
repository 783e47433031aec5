import type { FitContext } from "../core/context.js";
import { sum } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import type { Training } from "../core/fit.js";
import type { Generation } from "../core/interfaces.js";
import { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import { evolutionDefaults, evolve } from "../evolution/evolve.js";
import { nonDominated, prune } from "../evolution/spea.js";
import { relevanceOf } from "../kernels/information.js";
import { climbWithoutMatrix } from "../kernels/slice-rows.js";
import { type SliceSearch, withSliceSearch } from "../kernels/slice-search.js";
import type { Planes } from "../kernels/states.js";
import type { Slices } from "../models/sliced-model.js";
import { discretizeByClass, requireColumns } from "../preprocess/discretize.js";
import type { ResolvedSlicing, SliceSettings } from "./plan.js";
import { randomSlicing, SlicePopulation } from "./slice-population.js";
import { blocksOf, informationTask, sliceTableTask } from "./tasks.js";
import { measureSlices } from "./measure.js";
import { searchWide } from "./wide-search.js";

const DEFAULT_SLICES = 6;
/** Their information matrix takes 576 MB. The scoring kernel could take no more than 16,384. */
const MOST_MATRIX_COLUMNS = 12_000;
/** The time grows with the square of the columns, and would pass an hour. */
const MOST_COLUMNS = 200_000;
/** A child costs about columns², so past this many the tuned preset runs fewer generations. */
const FULL_SEARCH_COLUMNS = 1000;
/** Past this many columns, the generations that there is time for add nothing to what hill climbing finds. */
const MOST_EVOLVED_COLUMNS = 2000;
const SWEEPS_WITH_MATRIX = 100;
const SWEEPS_WITHOUT_MATRIX = 3;
const WIDEST_SWEEPS = 10;
/** On few columns a climb is cheap and local optima matter, so `refine` also climbs from random slicings. */
const MOST_RESTARTS = 1000;
const RESTART_WORK = 200_000;

export interface FoundSlices {
  readonly options: ResolvedSlicing;
  /** In falling order of mean φ. It has one member unless the slicing is "pareto". */
  readonly front: readonly Slices[];
  readonly history: readonly Generation[];
}

interface Problem {
  readonly planes: Planes;
  readonly relevance: Float64Array;
  readonly options: ResolvedSlicing;
  readonly context: FitContext;
}

interface Candidates {
  readonly slicings: readonly Uint8Array[];
  readonly history: readonly Generation[];
  /** Each column's summed information with all columns, where the search found that out. */
  readonly totals?: Float64Array;
}

/** The Slice step. `matrixColumns` is the most columns whose information matrix is held in memory. */
export async function findSlices(
  training: Training,
  settings: SliceSettings,
  matrixColumns: number = MOST_MATRIX_COLUMNS,
): Promise<FoundSlices> {
  const { view, context, counts, warnings } = training;
  if (view.columns > MOST_COLUMNS) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `X has ${view.columns} columns, and SliceAggregate takes at most ${MOST_COLUMNS}. Select fewer first, such as with MRMR in a Pipeline.`,
    );
  }
  const { columns, planes } = await context.run(discretizeByClass(view, training, settings));
  let options = resolve(settings, columns.length, view.columns);
  const hasMatrix = columns.length <= matrixColumns;
  if (!hasMatrix && options.generations > 0) {
    options = { ...options, slicing: "random", refine: true, generations: 0 };
    warnings.push(
      `Evolving slices takes at most ${matrixColumns} columns that vary, and X has ${columns.length}. ` +
        `One random slicing was refined instead, in up to ${SWEEPS_WITHOUT_MATRIX} sweeps.`,
    );
  }
  const problem = { planes, relevance: await context.run(relevanceOf(planes, counts)), options, context };
  const start = randomSlicing(columns.length, options.slices, new Random(options.seed, "random slicing"));
  let candidates: Candidates = { slicings: [start], history: [] };
  if (options.generations === 0 && climbsWide(options, columns.length)) {
    candidates = await climbWide(problem, hasMatrix ? SWEEPS_WITH_MATRIX : WIDEST_SWEEPS);
  } else if (options.generations > 0 || (options.refine && hasChoice(options.slices, columns.length))) {
    candidates = await (hasMatrix ? searchWithMatrix(problem, start) : searchWithoutMatrix(problem, start));
  }

  const measured: (Slices & { objectives: readonly number[] })[] = [];
  for (const labels of candidates.slicings) {
    const found = await context.run(measureSlices(problem, options.slices, labels, candidates.totals));
    const quality = found.map((slice) => slice.quality);
    measured.push({ slices: found.map(({ members }) => members.map((at) => columns[at])), quality, objectives: quality });
  }
  const front = nonDominated(measured)
    .sort((a, b) => sum(b.quality) - sum(a.quality))
    .map(({ slices, quality }) => ({ slices, quality }));
  return { options, front, history: candidates.history };
}

/** One slice, or one column a slice, can be had in only one way. */
function hasChoice(slices: number, columns: number): boolean {
  return slices > 1 && slices < columns;
}

/** Whether a search that does not evolve is `searchWide`. */
function climbsWide({ slicing, refine, slices }: SliceSettings, columns: number): boolean {
  return slicing === "average" && refine && slices !== 1 && columns > MOST_EVOLVED_COLUMNS;
}

async function climbWide(problem: Problem, sweeps: number): Promise<Candidates> {
  const { slices, seed } = problem.options;
  const { labels, totals, start } = await searchWide(problem, { slices, sweeps, random: new Random(seed, "wide search") });
  return { slicings: [labels], history: [{ best: start, mean: start }], totals };
}

function resolve(settings: SliceSettings, varying: number, all: number): ResolvedSlicing {
  const slices = settings.slices === "auto" ? Math.min(DEFAULT_SLICES, varying) : settings.slices;
  requireColumns("The option slices of SliceAggregate", slices, varying, all);
  const share = climbsWide(settings, varying) ? 0 : Math.min(1, FULL_SEARCH_COLUMNS / varying);
  const generations =
    settings.generations === "auto" ? Math.ceil(evolutionDefaults.generations * share * share) : settings.generations;
  return {
    ...settings,
    slices,
    generations: settings.slicing !== "random" && hasChoice(slices, varying) ? generations : 0,
    mutationRate: settings.mutationRate === "auto" ? 1 / varying : settings.mutationRate,
  };
}

async function searchWithMatrix(problem: Problem, start: Uint8Array): Promise<Candidates> {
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

function* refine({ options, context }: Problem, search: SliceSearch, starts: Uint8Array[]): Steps<Uint8Array[]> {
  const pareto = options.slicing === "pareto";
  const ends = [];
  for (const start of starts) {
    const rules = { pareto, sweeps: SWEEPS_WITH_MATRIX };
    const { labels, quality } = yield* search.climb({ slices: options.slices, labels: start }, rules);
    ends.push({ labels, objectives: quality.sort((a, b) => a - b) });
    context.report({ stage: "refine", done: ends.length, total: starts.length });
  }
  return prune(nonDominated(ends), pareto ? options.archiveSize : 1).map(({ labels }) => labels);
}

async function searchWithoutMatrix(problem: Problem, labels: Uint8Array): Promise<Candidates> {
  const { planes, relevance, options, context } = problem;
  const start = { slices: options.slices, labels };
  const inputs = blocksOf(planes).map((block) => ({ ...block, ...start }));
  const [table, ...parts] = await context.map(sliceTableTask, inputs, "information block");
  for (const part of parts) for (let at = 0; at < table.length; at++) table[at] += part[at];
  context.report({ stage: "refine", done: 0, total: 1 });
  const rules = { pareto: false, sweeps: SWEEPS_WITHOUT_MATRIX };
  const climbed = await context.run(climbWithoutMatrix(planes, relevance, start, table, rules));
  context.report({ stage: "refine", done: 1, total: 1 });
  return { slicings: [climbed.labels], history: [] };
}
