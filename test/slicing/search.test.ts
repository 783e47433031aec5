import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { readTable } from "../../bench/tables.js";
import { sum, tabulate } from "../../src/data/dense.js";
import { beginFit } from "../../src/data/fit.js";
import { Random } from "../../src/data/random.js";
import { finish } from "../../src/data/steps.js";
import { View } from "../../src/data/view.js";
import { nonDominated, prune, strengthFitness } from "../../src/evolution/spea.js";
import { mutualInformation, mutualInformationMatrix, SliceAggregate } from "../../src/index.js";
import { relevanceOf } from "../../src/kernels/information/class-information.js";
import { climbWithoutMatrix, informationBlock, sliceTableBlock } from "../../src/kernels/slicing/slice-rows.js";
import { withSliceSearch } from "../../src/kernels/slicing/slice-search.js";
import { findSlices } from "../../src/methods/slicing/find-slices.js";
import { planSearch } from "../../src/methods/slicing/options.js";
import { randomSlicing } from "../../src/methods/slicing/slice-population.js";
import { discretize } from "../../src/reference/discretize.js";
import * as plain from "../../src/reference/information.js";
import * as reference from "../../src/reference/slicing.js";
import { discretize as bin } from "../../src/steps/discretize/discretize.js";
import { blobs } from "../support/blobs.js";
import { sharedData, testWithData } from "../support/shared-data.js";

const mean = (values) => sum(values) / values.length;

/** The φ of every partition of the columns, each in falling order. */
function everyPartition({ X, y }, slices) {
  const columns = discretize(new Matrix(X), { discretize: "deviation", bins: 3 });
  const relevance = columns.map((column) => plain.mutualInformation(column, y));
  const matrix = plain.informationMatrix(columns);
  const ofSubset = Array.from({ length: 1 << columns.length }, (_, set) => {
    const labels = columns.map((_column, j) => 1 - ((set >> j) & 1));
    return reference.slicingQuality(labels, 1, relevance, matrix)[0];
  });
  const found = [];
  const visit = (column, sets) => {
    if (column === columns.length) {
      if (sets.length === slices) found.push(sets.map((set) => ofSubset[set]).sort((a, b) => b - a));
      return;
    }
    for (const [at, set] of sets.entries()) visit(column + 1, sets.with(at, set | (1 << column)));
    if (sets.length < slices) visit(column + 1, [...sets, 1 << column]);
  };
  visit(0, []);
  return found;
}

test.each([
  [8, 4],
  [9, 6],
  [12, 2],
  [12, 3],
])("AO finds the best mean φ of %i columns in %i slices", async (columns, slices) => {
  for (const seed of [1, 2, 3]) {
    const data = blobs({ columns, seed });
    const best = everyPartition(data, slices).reduce((most, quality) => Math.max(most, mean(quality)), 0);
    // With more slices, evolution alone often ends in a local optimum that only refining gets out of.
    for (const preset of slices <= 3 ? ["tuned", "paper"] : ["tuned"]) {
      const model = await new SliceAggregate({ preset, slices, seed }).fit(data.X, data.y);
      expect(mean(model.quality), `${preset}, seed ${seed}`).toBeCloseTo(best, 10);
    }
  }
});

test.each(["tuned", "paper"])("POS's unpruned front of 8 columns is the true front, %s", async (preset) => {
  for (const seed of [1, 2, 3]) {
    const data = blobs({ columns: 8, seed });
    const all = everyPartition(data, 2);
    const truth = all.filter((own) => !all.some((other) => reference.dominates(other, own)));
    const model = await new SliceAggregate({ preset, slices: 2, slicing: "pareto", archiveSize: 200 }).fit(
      data.X,
      data.y,
    );
    const expected = truth
      .sort((a, b) => mean(b) - mean(a))
      .map((own) => own.map((value) => expect.closeTo(value, 10)));
    expect(model.front.map(({ quality }) => quality)).toEqual(expected);
    expect(model.slices).toEqual(model.front[0].slices);
  }
});

test("a pruned front keeps the best mean φ that the search saw", async () => {
  const { X, y } = blobs();
  const model = await new SliceAggregate({ preset: "paper", slicing: "pareto", archiveSize: 3, generations: 30 }).fit(
    X,
    y,
  );
  expect(model.front).toHaveLength(3);
  expect(mean(model.quality)).toBeCloseTo(model.history.at(-1).best, 6);
});

const points = (...lists) => lists.map((objectives) => ({ objectives }));

test("SPEA's strengths are shares of the population, and the covered add them to 1", () => {
  const population = points([1, 1], [0, 3], [2, 0], [9, -1]);
  expect([...strengthFitness(population, points([1, 4], [3, 2]))]).toEqual(
    [1.8, 1.4, 1.4, 1, 0.4, 0.4].map((value) => expect.closeTo(value, 14)),
  );
  expect(nonDominated(points([1, 1], [1, 2], [2, 1], [1, 2]))).toEqual(points([1, 2], [2, 1]));
});

test("pruning keeps the middle of each cluster, and the highest sum", () => {
  const front = points([0, 20], [1, 19], [2, 18], [10, 10], [18, 2], [19, 1], [21, 0]);
  expect(prune(front, 3)).toEqual(points([1, 19], [10, 10], [21, 0]));
});

test("evolving beats random slices, refining beats evolving, and patience stops early", async () => {
  const { X, y } = blobs({ columns: 150 });
  const fit = (options) => new SliceAggregate({ generations: 30, ...options }).fit(X, y);
  const [random, paper, tuned] = [await fit({ slicing: "random" }), await fit({ preset: "paper" }), await fit({})];
  expect(random.slices.map(({ length }) => length)).toEqual(Array(6).fill(25));
  expect([random.history.length, paper.history.length]).toEqual([0, 30]);
  expect(mean(paper.quality)).toBeCloseTo(paper.history.at(-1).best, 6);
  expect(mean(paper.quality)).toBeGreaterThan(mean(random.quality));
  expect(mean(tuned.quality)).toBeGreaterThan(mean(paper.quality));
  expect((await fit({ patience: 2, generations: 5000 })).history.length).toBeLessThan(5000);
});

test("past the matrix's budget one random slicing is refined, and the options and a warning say so", async () => {
  const { X, y } = blobs({ columns: 150 });
  const training = await beginFit(X, y, undefined);
  const { options, front } = await findSlices(training, new SliceAggregate({ preset: "paper" }).options, 100);
  expect(options).toMatchObject({ slicing: "random", refine: true, generations: 0 });
  expect(training.warnings).toEqual([expect.stringMatching(/at most 100 columns.*150/)]);
  const climbed = await new SliceAggregate({ slicing: "random", refine: true }).fit(X, y);
  expect(mean(front[0].quality) / mean(climbed.quality)).toBeCloseTo(1, 2);
});

test("a climb that computes its rows, by bands while many columns move, ends where one over the matrix does", () => {
  const view = View.of(tabulate(40, 300, (i, j) => Math.sin(i * (1 + (j % 7))) + Math.sin(i * j)));
  const { planes } = finish(bin(view, null, { discretize: "deviation", bins: 3 }));
  const relevance = finish(relevanceOf(planes, Int32Array.of(20, 20)));
  const start = { slices: 5, labels: randomSlicing(300, 5, new Random(1)) };
  const [whole, rules] = [
    { planes, from: 0, to: 300 },
    { pareto: false, sweeps: 50 },
  ];
  const held = finish(
    withSliceSearch([finish(informationBlock(whole))], relevance, (search) => search.climb(start, rules)),
  );
  expect(held.labels.filter((slice, j) => slice !== start.labels[j]).length).toBeGreaterThan(150);
  expect(finish(climbWithoutMatrix(planes, relevance, start, finish(sliceTableBlock(whole, start)), rules))).toEqual(
    held,
  );
});

testWithData("on isolet the paper's search lifts the mean φ at least 8% above random slices", async () => {
  const [{ train }] = readTable(sharedData, "isolet").splits;
  const qualityOf = async (options) => mean((await new SliceAggregate(options).fit(train.X, train.y)).quality);
  expect((await qualityOf({ preset: "paper" })) / (await qualityOf({ slicing: "random" }))).toBeGreaterThan(1.08);
});

test("on a wide table the default only climbs, as high as from a random slicing, and knows its φ", async () => {
  const { X, y } = blobs({ rows: 30, columns: 2040, gap: 0.5 });
  const model = await new SliceAggregate().fit(X, y);
  expect([model.options.generations, model.warnings, model.history.length]).toEqual([0, [], 1]);
  expect(model.slices.flat().toSorted((a, b) => a - b)).toEqual([...X[0].keys()]);
  const climbed = await new SliceAggregate({ slicing: "random", refine: true }).fit(X, y);
  expect(mean(model.quality) / mean(climbed.quality)).toBeGreaterThan(0.995);

  const [relevance, { get }] = [mutualInformation(X, y), mutualInformationMatrix(X)];
  const qualityOf = (slice) =>
    (slice.length * sum(slice.map((i) => relevance[i]))) / sum(slice.map((i) => sum(slice.map((j) => get(i, j)))));
  expect(Math.max(...model.slices.map(({ length }) => length))).toBeGreaterThan(1024);
  expect(model.quality).toEqual(model.slices.map((slice) => expect.closeTo(qualityOf(slice), 10)));
});

test("naming an option of evolution makes a wide table evolve", () => {
  const planOf = (options) => planSearch(new SliceAggregate(options).options, 5000, 5000);
  expect(planOf({})).toMatchObject({ search: "wide", options: { generations: 0 } });
  for (const options of [{ populationSize: 10 }, { patience: 3 }, { slicing: "pareto" }, { refine: false }]) {
    expect(planOf(options)).toMatchObject({ search: "matrix", options: { generations: 8 }, warnings: [] });
  }
});

test.each([
  [{ slicing: "random", generations: 5, patience: 2 }, /generations, patience.*"random"/],
  [{ generations: 0, crossoverRate: 0.1 }, /crossoverRate.*generations 0/],
  [{ slices: 1, populationSize: 10 }, /populationSize.*only one way/],
  [{ generations: 2, archiveSize: 5 }, /archiveSize.*"pareto"/],
])("%j draws a warning for the options that it cannot use", async (options, warning) => {
  const { X, y } = blobs();
  expect((await new SliceAggregate(options).fit(X, y)).warnings).toEqual([expect.stringMatching(warning)]);
});

test.each([{ slicing: "random" }, { slicing: "random", preset: "paper" }, { slices: 1 }])(
  "%j draws no warning, nor do the options that its model records",
  async (options) => {
    const { X, y } = blobs();
    const model = await new SliceAggregate(options).fit(X, y);
    const again = await new SliceAggregate({ ...model.options, classifier: undefined }).fit(X, y);
    expect([model.warnings, again.warnings, again.slices]).toEqual([[], [], model.slices]);
  },
);
