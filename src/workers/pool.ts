import { type Pool, runInPlace, type TaskRunner } from "../data/context.js";
import { EvofeatError, show } from "../data/errors.js";
import { integer } from "../data/options.js";
import { RUNNER, type Workers } from "../data/pool.js";
import { Batch, type Lend } from "./batch.js";
import { countCores } from "./host.js";
import { tasks } from "./tasks.js";
import { Thread } from "./thread.js";
import { isPortable } from "./wire.js";

const countRule = integer(1, 1024);

/**
 * A reusable pool for the `workers` option of `fit`, `crossValidate` and `compare`: by default one thread a core.
 * Threads start when first needed, and do not keep the process alive while idle.
 */
export function createWorkers(count: number = countCores()): Workers {
  if (!countRule.accepts(count)) {
    throw new EvofeatError("INVALID_OPTION", `createWorkers was given ${show(count)}. Use ${countRule.expected}.`);
  }
  const threads = Array.from({ length: count }, () => new Thread());
  const lend = lender([...threads]);
  const batches = new Set<{ cancel(error: unknown): void }>();
  const closing = new AbortController();

  const run: TaskRunner = async (task, jobs, onDone) => {
    if (closing.signal.aborted) {
      throw new EvofeatError("INVALID_OPTION", "The pool is closed. Make another with createWorkers().", {
        option: "workers",
      });
    }
    if (jobs.length === 0 || !tasks.has(task.name) || !jobs.every(({ input }) => isPortable(input))) {
      return runInPlace(task, jobs, onDone);
    }
    const { context } = jobs[0];
    context.throwIfAborted();
    const batch = new Batch(task, jobs, onDone);
    const onAbort = (): void => {
      try {
        context.throwIfAborted();
      } catch (error) {
        batch.cancel(error);
      }
    };
    batches.add(batch);
    context.signal?.addEventListener("abort", onAbort);
    try {
      return await batch.run(count, lend);
    } finally {
      batches.delete(batch);
      context.signal?.removeEventListener("abort", onAbort);
    }
  };

  const close = async (): Promise<void> => {
    const reason = new EvofeatError("ABORTED", "The pool was closed during the fit. Await the fit before close().");
    closing.abort(reason);
    const stopped = threads.map((thread) => thread.stop(reason));
    for (const batch of batches) batch.cancel(reason);
    await Promise.all(stopped);
  };

  return Object.freeze({ [RUNNER]: { run, closing: closing.signal } satisfies Pool, close });
}

/** Lends threads first come, first served. The one given back last goes out first, since its kernels are warm. */
function lender(free: Thread[]): Lend {
  const waiting: ((thread: Thread) => void)[] = [];
  return async (work) => {
    const thread = free.pop() ?? (await new Promise<Thread>((resolve) => waiting.push(resolve)));
    try {
      await work(thread);
    } finally {
      const next = waiting.shift();
      if (next === undefined) free.push(thread);
      else next(thread);
    }
  };
}
