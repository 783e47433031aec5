import { spawnSync } from "node:child_process";
import threads from "node:worker_threads";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { crossValidate, EvofeatError, Impute, NearestMean, Pipeline, stratifiedFolds } from "../../src/index.js";
import { createWorkers } from "../../src/workers/index.js";
import { blobs } from "../support/blobs.js";
import { nearestRow } from "../support/nearest-row.js";

const { X, y } = blobs({ gap: 0.3 });
const estimator = new NearestMean();
const workers = createWorkers(2);
afterAll(() => workers.close());
afterEach(() => vi.restoreAllMocks());

const untimed = ({ milliseconds, ...rest }) => JSON.stringify(rest);
const evaluate = async (options, method = estimator, data = X) =>
  untimed(await crossValidate(method, data, y, options));
const many = stratifiedFolds(y, { repeats: 40 });

/** Gives a function that lists the jobs posted since, each with its worker and the bytes that went with it. */
function watchJobs() {
  const { postMessage } = threads.Worker.prototype;
  const jobs = [];
  vi.spyOn(threads.Worker.prototype, "postMessage").mockImplementation(function (message, transfer) {
    if (message.type === "job")
      jobs.push({ worker: this, bytes: transfer.reduce((n, part) => n + part.byteLength, 0) });
    postMessage.call(this, message, transfer);
  });
  return jobs;
}

test("workers give one thread's results and models bit for bit", async () => {
  const pipeline = new Pipeline([new Impute(), estimator]);
  const holed = X.map((row, at) => (at % 9 === 0 ? row.with(2, null) : Float32Array.from(row)));
  const options = { keepModels: true, groups: y.map((_, row) => `p${row % 15}`), metadata: { note: "kept" } };
  const jobs = watchJobs();
  expect(await evaluate({ ...options, workers }, pipeline, holed)).toBe(await evaluate(options, pipeline, holed));
  expect(jobs).toHaveLength(5);
});

test("the data goes to each worker once a call, and anew in the next call", async () => {
  const values = Float32Array.from(X.flat());
  const data = { rows: 60, columns: 40, values };
  const jobs = watchJobs();
  await evaluate({ workers, splits: many }, estimator, data);
  const used = new Set(jobs.map(({ worker }) => worker));
  expect(jobs.filter(({ bytes }) => bytes > 0).map(({ bytes }) => bytes)).toEqual([...used].map(() => 4 * 60 * 40));
  values.reverse();
  expect(await evaluate({ workers }, estimator, data)).toBe(await evaluate({}, estimator, data));
});

test("a user's estimator, or subclass, runs in place", async () => {
  const calls = [];
  class Counting extends NearestMean {
    fit(...given) {
      calls.push(given);
      return super.fit(...given);
    }
  }
  await evaluate({ workers }, new Pipeline([new Impute(), nearestRow(calls)]));
  await evaluate({ workers }, new Counting());
  expect(calls).toHaveLength(10);
});

test("two evaluations share a pool", async () => {
  const other = blobs({ seed: 2 }).X;
  const both = await Promise.all([evaluate({ workers }), evaluate({ workers }, estimator, other)]);
  expect(both).toEqual([await evaluate({}), await evaluate({}, estimator, other)]);
});

test("abort ends the busy workers, spares the fit behind it, and leaves the pool usable", async () => {
  const controller = new AbortController();
  const terminate = vi.spyOn(threads.Worker.prototype, "terminate");
  const seen = [];
  const onProgress = ({ done }) => seen.push(done) === 4 && controller.abort();
  const aborted = evaluate({ workers, splits: many, signal: controller.signal, onProgress });
  const behind = evaluate({ workers });
  await expect(aborted).rejects.toMatchObject({ code: "ABORTED" });
  expect(terminate).toHaveBeenCalled();
  expect(await behind).toBe(await evaluate({}));
  expect(seen).toEqual([0, 1, 2, 3]);
});

test("a worker's error is the one that a single thread meets", async () => {
  const holed = X.with(3, X[3].with(1, NaN)).with(50, X[50].with(0, NaN));
  const [pooled, alone] = await Promise.all(
    [{ workers }, {}].map((options) => evaluate(options, estimator, holed).catch((error) => error)),
  );
  expect(pooled).toBeInstanceOf(EvofeatError);
  expect([pooled.code, pooled.message]).toEqual(["INVALID_DATA", alone.message]);
});

test("a worker that dies fails the fit, and is replaced", async () => {
  const jobs = watchJobs();
  const onProgress = ({ done }) => done === 2 && jobs[0].worker.terminate();
  await expect(evaluate({ workers, splits: many, onProgress })).rejects.toThrow("A worker stopped");
  expect(await evaluate({ workers })).toBe(await evaluate({}));
});

test("where no worker can start, the work goes on in one thread", async () => {
  const { Worker } = threads;
  vi.spyOn(threads, "Worker").mockImplementation(
    class {
      constructor(_source, options) {
        Object.assign(this, { worker: new Worker("throw new Error('forbidden')", options) });
        for (const name of ["on", "postMessage", "terminate"]) this[name] = this.worker[name].bind(this.worker);
      }
    },
  );
  expect(await evaluate({ workers: createWorkers(2) })).toBe(await evaluate({}));
  expect(threads.Worker).toHaveBeenCalledTimes(2);
});

test("closing ends a running fit, and a closed pool says so", async () => {
  const pool = createWorkers(1);
  const onProgress = ({ done }) => done === 1 && pool.close();
  await expect(evaluate({ workers: pool, onProgress })).rejects.toThrow("closed during the fit");
  await expect(evaluate({ workers: pool })).rejects.toThrow("The pool is closed");
  expect(() => createWorkers(0)).toThrow("a whole number from 1");
});

test("a pool keeps the process alive while it works, and not while idle", () => {
  const script = `
    import { crossValidate, NearestMean } from "./src/index.ts";
    import { createWorkers } from "./src/workers/index.ts";
    const workers = createWorkers(2);
    const run = () => crossValidate(new NearestMean(), [[0], [1], [8], [9]], [0, 0, 1, 1], { workers });
    console.log((await run()).mean, (await run()).mean);`;
  const flags = ["--import", "tsx", "--input-type=module", "--eval", script];
  const env = { ...process.env, FORCE_COLOR: "0" };
  expect(spawnSync(process.execPath, flags, { encoding: "utf8", timeout: 60_000, env })).toMatchObject({
    status: 0,
    stdout: "1 1\n",
  });
});
