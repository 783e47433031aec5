/** The key under which a pool holds its runner. Registered, so that separate bundles agree on it. */
export const RUNNER: unique symbol = Symbol.for("evofeat.runner");

/** A pool of worker threads, from `createWorkers`. */
export interface Workers {
  /** Opaque to callers. A fit context uses it as its `Pool`. */
  readonly [RUNNER]: unknown;
  /** Stops the threads. */
  close(): Promise<void>;
}
