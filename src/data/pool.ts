/** The key under which a pool holds its runner. Registered, so that separate bundles agree on it. */
export const RUNNER: unique symbol = Symbol.for("evofeat.runner");

/**
 * A pool of worker threads, from `createWorkers`. Only the outermost work of a call is spread: splits, representations,
 * replicates or slices. Jobs that hold a function or an estimator of your own run on the calling thread, as all do
 * where the host forbids workers. Each thread gets a copy of the rows that its jobs read. A thread that dies fails the
 * call with LIMIT_EXCEEDED, and the pool stays usable.
 */
export interface Workers {
  /** @internal Opaque to callers. A fit context uses it as its `Pool`. */
  readonly [RUNNER]: unknown;
  /** Stops the threads. A call that is still running rejects with the code ABORTED. */
  close(): Promise<void>;
}
