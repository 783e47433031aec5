import threads from "node:worker_threads";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { BEFE, crossValidate, SliceAggregate, SVM, stratifiedFolds } from "../../src/index.js";
import { createWorkers } from "../../src/workers/index.js";
import { estimators } from "../estimators.js";
import { blobs } from "../support/blobs.js";

const { X, y } = blobs({ rows: 48, columns: 300, classes: 6, gap: 0.4 });
const brief = { generations: 4, populationSize: 10 };
const workers = createWorkers(2);
afterAll(() => workers.close());
afterEach(() => vi.restoreAllMocks());

/** Runs the work, and gives its result as text, with the names of the tasks that it posted. */
async function onWorkers(work) {
  const post = vi.spyOn(threads.Worker.prototype, "postMessage");
  const text = JSON.stringify(await work({ workers }));
  return { text, tasks: new Set(post.mock.calls.flatMap(([{ task }]) => task ?? [])) };
}

test.each([
  ["tuned BEFE", new BEFE(brief), "replicate"],
  ["the paper's BEFE", new BEFE({ ...brief, preset: "paper" }), "replicate"],
  ["SliceAggregate", new SliceAggregate({ ...brief, classifier: new SVM() }), "slice"],
])("%s fits the same model on workers", async (_, estimator, task) => {
  const { text, tasks } = await onWorkers((run) => estimator.fit(X, y, run));
  expect(tasks).toContain(task);
  expect(text).toBe(JSON.stringify(await estimator.fit(X, y)));
});

test("every classifier crosses to a worker, and its models come back unchanged", async () => {
  const options = { splits: stratifiedFolds(y, { folds: 2 }), keepModels: true };
  for (const { name, make, evolves } of estimators) {
    const estimator = evolves ? new (make().constructor)(brief) : make();
    if ((await estimator.fit(X, y)).predict === undefined) continue;
    const work = async (run) => ({
      ...(await crossValidate(estimator, X, y, { ...options, ...run })),
      milliseconds: 0,
    });
    const { text, tasks } = await onWorkers(work);
    expect([name, ...tasks]).toEqual([name, "fold"]);
    expect(text, name).toBe(JSON.stringify(await work({})));
    vi.restoreAllMocks();
  }
});

test("progress from inside the workers is what one thread reports, in another order", async () => {
  const reports = async (run) => {
    const seen = [];
    const onProgress = (progress) => seen.push(JSON.stringify(progress));
    await crossValidate(new BEFE({ ...brief, preset: "paper", replicates: 2 }), X, y, { ...run, onProgress });
    return seen.sort();
  };
  const seen = await reports({ workers });
  expect(seen.filter((report) => report.includes('["fold 3","replicate 2"]'))).not.toEqual([]);
  expect(seen).toEqual(await reports({}));
});

test("abort, or a progress callback that throws, ends a search that would not end", async () => {
  const endless = new BEFE({ preset: "paper", generations: 100_000, patience: 100_000 });
  const controller = new AbortController();
  const onSearch = (act) => ({ workers, onProgress: ({ path }) => path.length > 0 && act() });
  const aborted = endless.fit(X, y, { ...onSearch(() => controller.abort()), signal: controller.signal });
  await expect(aborted).rejects.toMatchObject({ code: "ABORTED" });
  const fail = () => {
    throw new RangeError("mine");
  };
  await expect(endless.fit(X, y, onSearch(fail))).rejects.toThrow("mine");
});

test("a fitness function keeps the fit on the calling thread", async () => {
  const estimator = new BEFE({ ...brief, preset: "paper", fitness: ({ accuracy }) => accuracy });
  const { text, tasks } = await onWorkers((run) => estimator.fit(X, y, run));
  expect([...tasks]).toEqual([]);
  expect(text).toBe(JSON.stringify(await estimator.fit(X, y)));
});
