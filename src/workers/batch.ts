import { type Job, runInPlace, type Task } from "../data/context.js";
import { EvofeatError } from "../data/errors.js";
import type { Thread } from "./thread.js";

/** Runs `work` with a thread to itself, when one is free. */
export type Lend = (work: (thread: Thread) => Promise<void>) => Promise<void>;

/** The jobs of one call of a pool. Each thread that it borrows takes jobs in order until none is left. */
export class Batch<Input, Output> {
  readonly #task: Task<Input, Output>;
  readonly #jobs: readonly Job<Input>[];
  readonly #onDone: () => void;
  readonly #outputs: Output[] = [];
  /** Each borrowed thread's job, or Infinity while it starts. */
  readonly #running = new Map<Thread, number>();
  #next = 0;
  /** The earliest job that failed: its error is the one that a single thread would have met. */
  #failure: { readonly index: number; readonly error: unknown } | null = null;
  #reject: (error: unknown) => void = () => {};

  constructor(task: Task<Input, Output>, jobs: readonly Job<Input>[], onDone: () => void) {
    this.#task = task;
    this.#jobs = jobs;
    this.#onDone = onDone;
  }

  async run(threads: number, lend: Lend): Promise<Output[]> {
    await new Promise((resolve, reject) => {
      this.#reject = reject;
      const lanes = Array.from({ length: Math.min(threads, this.#jobs.length) }, () =>
        lend((thread) => this.#work(thread)),
      );
      Promise.all(lanes).then(resolve, reject);
    });
    if (this.#failure !== null) throw this.#failure.error;
    // Jobs are left only where the host allows no worker.
    return this.#outputs.concat(await runInPlace(this.#task, this.#jobs.slice(this.#next), this.#onDone));
  }

  /** Stops every job and fails at once, even while waiting behind another batch. */
  cancel(error: unknown): void {
    this.#fail(-1, error);
    this.#reject(error);
  }

  get #hasWork(): boolean {
    return this.#failure === null && this.#next < this.#jobs.length;
  }

  async #work(thread: Thread): Promise<void> {
    if (!this.#hasWork) return;
    let index = Number.POSITIVE_INFINITY;
    this.#running.set(thread, index);
    try {
      if (!(await thread.wake())) return;
      while (this.#hasWork) {
        index = this.#next++;
        this.#running.set(thread, index);
        this.#outputs[index] = (await thread.run(this.#task.name, this.#jobs[index])) as Output;
        if (this.#failure === null) this.#onDone();
      }
    } catch (error) {
      this.#fail(index, error);
    } finally {
      this.#running.delete(thread);
      thread.rest();
    }
  }

  #fail(index: number, error: unknown): void {
    if (this.#failure !== null && this.#failure.index <= index) return;
    this.#failure = { index, error };
    for (const [thread, job] of this.#running) {
      if (job > index) void thread.stop(new EvofeatError("ABORTED", "The job is no longer needed."));
    }
  }
}
