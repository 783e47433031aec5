import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { FitContext } from "../src/data/context.js";
import { beginFit } from "../src/data/fit.js";
import { finish, type Steps } from "../src/data/steps.js";
import { evolve } from "../src/evolution/evolve.js";
import { relevanceOf } from "../src/kernels/information/class-information.js";
import { informationBlock } from "../src/kernels/slicing/slice-rows.js";
import { type SliceSearch, withSliceSearch } from "../src/kernels/slicing/slice-search.js";
import { sliceSettings } from "../src/methods/slicing/options.js";
import { SlicePopulation } from "../src/methods/slicing/slice-population.js";
import { discretizeByClass } from "../src/steps/discretize/discretize.js";
import type { Contender } from "./race.js";
import type { Rows } from "./tables.js";

export const SLICES = 6;
const PAPER = sliceSettings({ preset: "paper" });

/** Reads one of Peng, Long and Ding's files, `folder`/mrmr/test_`name`_s3.csv, which has the class first. */
export function readGenes(folder: string, name: string): Rows {
  const text = readFileSync(join(folder, "mrmr", `test_${name}_s3.csv`), "utf8");
  const lines = Papa.parse<string[]>(text, { skipEmptyLines: true }).data.slice(1);
  return { X: lines.map((line) => Float64Array.from(line.slice(1), Number)), y: lines.map(([label]) => Number(label)) };
}

/** Times work on a table's information matrix, leaving out the making of the matrix. */
export async function onMatrix(
  { X, y }: Rows,
  work: (search: SliceSearch, columns: number) => Steps<number[]>,
): Promise<Contender> {
  const { view, target } = await beginFit(X, y, undefined);
  const { planes } = finish(discretizeByClass(view, target, PAPER));
  const relevance = finish(relevanceOf(planes, target.counts));
  const block = finish(informationBlock({ planes, from: 0, to: planes.columns }));
  return {
    name: "evofeat",
    run: () =>
      finish(
        withSliceSearch([block], relevance, function* (search) {
          const start = performance.now();
          const answer = yield* work(search, planes.columns);
          return { answer, milliseconds: performance.now() - start };
        }),
      ),
  };
}

/** The paper preset's AO search, 100 × 200. Its answer is the best mean φ. */
export function* paperSearch(search: SliceSearch, columns: number): Steps<number[]> {
  const options = { ...PAPER, slices: SLICES, generations: 200, mutationRate: 1 / columns };
  const history = yield* evolve(new SlicePopulation(search, columns, options), options, new FitContext());
  return [history[history.length - 1].best];
}

/** A spread of cells of a symmetric matrix: every 97th row, in full. */
export function sampleCells(size: number, get: (i: number, j: number) => number): number[] {
  const cells = [];
  for (let i = 0; i < size; i += 97) for (let j = 0; j < size; j++) cells.push(get(i, j));
  return cells;
}
