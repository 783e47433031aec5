import threads from "node:worker_threads";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { FitContext } from "../../src/core/context.js";
import { finish } from "../../src/core/steps.js";
import { toView } from "../../src/core/to-view.js";
import { sharedGram } from "../../src/extraction/shared-product.js";
import { DEFE, PCA } from "../../src/index.js";
import { gram } from "../../src/kernels/product.js";
import { createWorkers } from "../../src/workers/index.js";
import { blobs } from "../support/blobs.js";

const workers = createWorkers(3);
afterAll(() => workers.close());
afterEach(() => vi.restoreAllMocks());

const wide = blobs({ rows: 401, columns: 1203, classes: 5, gap: 0.2 });
const tall = blobs({ rows: 1203, columns: 401, classes: 5, gap: 0.2 });
const typed = ({ X, y }) => ({ X: X.map((row) => Float64Array.from(row)), y });
const plain = ({ X, y }) => ({ X: X.map((row) => Array.from(row)), y });
const withConstant = ({ X, y }) => ({ X: X.map((row) => Float64Array.from(row).fill(1, 7, 8)), y });
const defe = new DEFE({ scaling: "fisher", generations: 2, populationSize: 10 });

function watchTasks(onTask = () => {}) {
  const { postMessage } = threads.Worker.prototype;
  const tasks = [];
  vi.spyOn(threads.Worker.prototype, "postMessage").mockImplementation(function (message, transfer) {
    postMessage.call(this, message, transfer);
    if (message.task === undefined) return;
    tasks.push(message.task);
    onTask(this);
  });
  return tasks;
}

test.each([
  ["wide rows", defe, typed(wide), ["refit", "gram"]],
  ["tall rows", defe, typed(tall), ["refit", "gram"]],
  ["tall rows in plain arrays", defe, plain(tall), ["refit", "gram"]],
  ["tall rows with a constant column", defe, withConstant(tall), ["refit", "gram"]],
  ["many components of wide rows", new PCA({ components: 200 }), typed(wide), ["gram", "product"]],
  ["the same in plain arrays", new PCA({ components: 200 }), plain(wide), ["gram", "product"]],
])("one fit shares its products, and gives the same model: %s", async (_, estimator, { X, y }, expected) => {
  const tasks = watchTasks();
  const shared = JSON.stringify(await estimator.fit(X, y, { workers }));
  expect(new Set(tasks)).toEqual(new Set(expected));
  expect(shared).toBe(JSON.stringify(await estimator.fit(X, y)));
});

test("a Gram matrix in three bands has the bits of one made whole", async () => {
  const view = toView(blobs({ rows: 821, columns: 333, classes: 2 }).X);
  const tasks = watchTasks();
  const { values } = await new FitContext({ workers }).run(sharedGram({ view }));
  expect(tasks).toEqual(["gram", "gram"]);
  expect(Buffer.from(values.buffer).equals(Buffer.from(finish(gram({ view })).values.buffer))).toBe(true);
});

test("a small fit, or a pool of one, starts no thread", async () => {
  const tasks = watchTasks();
  const small = blobs({ rows: 40, columns: 300, classes: 4 });
  await defe.fit(small.X, small.y, { workers });
  const single = createWorkers(1);
  await defe.fit(wide.X, wide.y, { workers: single });
  await single.close();
  expect(tasks).toEqual([]);
});

test("the calling thread does the share of a thread that dies", async () => {
  const alone = JSON.stringify(await defe.fit(wide.X, wide.y));
  const tasks = watchTasks((worker) => worker.terminate());
  expect(JSON.stringify(await defe.fit(wide.X, wide.y, { workers }))).toBe(alone);
  expect(tasks).toContain("refit");
});

test("abort ends a fit whose share is away, and the pool stays usable", async () => {
  const controller = new AbortController();
  watchTasks(() => controller.abort());
  await expect(defe.fit(wide.X, wide.y, { workers, signal: controller.signal })).rejects.toMatchObject({
    code: "ABORTED",
  });
  vi.restoreAllMocks();
  const tasks = watchTasks();
  await defe.fit(wide.X, wide.y, { workers });
  expect(tasks).toContain("refit");
});
