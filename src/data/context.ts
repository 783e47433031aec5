import { EvofeatError } from "./errors.js";
import type { Progress, RunOptions } from "./interfaces.js";
import { RUNNER } from "./pool.js";
import type { Steps } from "./steps.js";

const MILLISECONDS_BETWEEN_PAUSES = 20;

/**
 * Work that may move to another thread: a replicate, a fold, a slice. Input and output are plain data, typed arrays,
 * views, and evofeat's estimators and models. A task's randomness comes from its input alone.
 */
export interface Task<Input, Output> {
  /** Finds the task inside a worker. */
  readonly name: string;
  run(input: Input, context: FitContext): Promise<Output>;
}

/** One input of a task, with the context that reports its progress and carries the signal. */
export interface Job<Input> {
  readonly input: Input;
  readonly context: FitContext;
}

/** Runs the jobs, calls `onDone` after each, and gives the outputs in the jobs' order. */
export type TaskRunner = <Input, Output>(
  task: Task<Input, Output>,
  jobs: readonly Job<Input>[],
  onDone: () => void,
) => Promise<Output[]>;

/** What a pool of workers gives a fit. */
export interface Pool {
  readonly run: TaskRunner;
  /** Aborts when the pool is closed, with the error that ends its fits. */
  readonly closing: AbortSignal;
}

export const runInPlace: TaskRunner = async (task, jobs, onDone) => {
  const outputs = [];
  for (const { input, context } of jobs) {
    outputs.push(await task.run(input, context));
    onDone();
  }
  return outputs;
};

// One clock for the thread, so that many short fits in a row also let the event loop turn.
let lastPause = 0;

/** What a fit hands down to the fits inside it: signal, progress and the task runner. */
export class FitContext {
  readonly signal: AbortSignal | undefined;
  readonly onProgress: RunOptions["onProgress"];
  readonly path: readonly string[];
  #runner: TaskRunner;
  /** Undefined where there is no pool, or it was closed before the fit began. */
  #closing: AbortSignal | undefined;

  constructor({ signal, onProgress, workers }: RunOptions = {}, path: readonly string[] = []) {
    const pool = workers?.[RUNNER] as Pool | undefined;
    this.signal = signal;
    this.onProgress = onProgress;
    this.path = path;
    this.#runner = pool?.run ?? runInPlace;
    this.#closing = pool?.closing.aborted ? undefined : pool?.closing;
  }

  /** The context of a named part of this fit. */
  child(name: string): FitContext {
    return this.#derived([...this.path, name], this.onProgress, this.#runner);
  }

  /** The context of a part that reports no progress of its own. */
  silent(): FitContext {
    return this.#derived(this.path, undefined, this.#runner);
  }

  #derived(path: readonly string[], onProgress: RunOptions["onProgress"], runner: TaskRunner): FitContext {
    const context = new FitContext({ signal: this.signal, onProgress }, path);
    context.#runner = runner;
    context.#closing = this.#closing;
    return context;
  }

  report(progress: Omit<Progress, "path">): void {
    this.onProgress?.({ ...progress, path: this.path });
  }

  throwIfAborted(): void {
    if (this.signal?.aborted) throw new EvofeatError("ABORTED", "The fit was aborted.", { cause: this.signal.reason });
    this.#closing?.throwIfAborted();
  }

  /** Runs steps to their end, and lets the event loop turn between them. */
  async run<T>(steps: Steps<T>): Promise<T> {
    try {
      for (;;) {
        if (performance.now() - lastPause > MILLISECONDS_BETWEEN_PAUSES) {
          await pause();
          lastPause = performance.now();
        }
        this.throwIfAborted();
        const step = steps.next();
        if (step.done) {
          this.throwIfAborted();
          return step.value;
        }
      }
    } finally {
      // After an abort this runs the steps' own `finally` blocks, which give their Wasm memory back.
      steps.return(undefined as T);
    }
  }

  /**
   * Runs a task on each input, on the workers if there are any. Progress is the stage "`unit`s", and each job's path
   * gains "`unit` 1", "`unit` 2" and so on. Tasks inside a task run in place.
   */
  async map<Input, Output>(task: Task<Input, Output>, inputs: readonly Input[], unit: string): Promise<Output[]> {
    const jobs = inputs.map((input, index) => ({
      input,
      context: this.#derived([...this.path, `${unit} ${index + 1}`], this.onProgress, runInPlace),
    }));
    let done = 0;
    const report = (): void => this.report({ stage: `${unit}s`, done: done++, total: inputs.length });
    report();
    this.throwIfAborted();
    return this.#runner(task, jobs, report);
  }
}

/** Waits for one turn of the event loop. A timer is the last resort: background tabs slow it to one a second. */
function pause(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === "function") {
      setImmediate(resolve);
      return;
    }
    // Some workerd setups have neither, and they do not slow timers.
    if (typeof MessageChannel !== "function") {
      setTimeout(resolve);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
