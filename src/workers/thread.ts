import type { Job } from "../data/context.js";
import { EvofeatError } from "../data/errors.js";
import type { RunOptions } from "../data/interfaces.js";
import { fittingModule } from "../kernels/fitting.js";
import { inferenceModule } from "../kernels/module.js";
import { source } from "./generated/source.js";
import { type Handle, spawn } from "./host.js";
import type { Reply, Request } from "./messages.js";
import { type Packed, Packer, Unpacker } from "./wire.js";

interface Pending {
  resolve(output: Packed): void;
  reject(error: unknown): void;
  readonly onProgress: RunOptions["onProgress"];
}

/** One place in a pool. It does one thing at a time, and starts its worker when needed, and again after a stop. */
export class Thread {
  #handle: Handle | null = null;
  #pending: Pending | null = null;
  #packer = new Packer();
  #isForbidden = false;

  /** Readies the worker for jobs, until `rest`. False where the host does not allow one. */
  async wake(): Promise<boolean> {
    if (this.#isForbidden) return false;
    if (this.#handle !== null) {
      this.#handle.hold(true);
      return true;
    }
    try {
      // A stopped worker's last events may still arrive.
      const handle: Handle = spawn(
        source,
        (reply: Reply) => handle === this.#handle && this.#receive(reply),
        (cause) => handle === this.#handle && this.stop(crashed(cause)),
      );
      this.#handle = handle;
      await this.#ask({ type: "start", modules: { inference: inferenceModule(), fitting: fittingModule() } }, []);
      return true;
    } catch (error) {
      this.#isForbidden = !(error instanceof EvofeatError && error.code === "ABORTED");
      void this.stop(error);
      return false;
    }
  }

  async run(task: string, { input, context: { path, onProgress } }: Job<unknown>): Promise<unknown> {
    const { packed, transfer } = this.#packer.pack(input);
    const request = { type: "job", task, input: packed, path, wantsProgress: onProgress !== undefined } as const;
    return new Unpacker().unpack(await this.#ask(request, transfer, onProgress));
  }

  /** Drops the jobs' data, which the caller may now change, and lets the process end. */
  rest(): void {
    this.#packer = new Packer();
    this.#handle?.post({ type: "forget" } satisfies Request, []);
    this.#handle?.hold(false);
  }

  /** Ends the worker at once. Whatever it was doing fails with `reason`. */
  async stop(reason: unknown): Promise<void> {
    const handle = this.#handle;
    this.#handle = null;
    this.#pending?.reject(reason);
    this.#pending = null;
    await handle?.terminate();
  }

  #ask(request: Request, transfer: ArrayBuffer[], onProgress?: RunOptions["onProgress"]): Promise<Packed> {
    return new Promise((resolve, reject) => {
      if (this.#handle === null) throw crashed(undefined);
      this.#pending = { resolve, reject, onProgress };
      this.#handle.post(request, transfer);
    });
  }

  #receive(reply: Reply): void {
    const pending = this.#pending;
    if (reply.type === "progress") {
      try {
        pending?.onProgress?.(reply.progress);
      } catch (error) {
        // As on one thread, a callback that throws ends the fit.
        void this.stop(error);
      }
      return;
    }
    this.#pending = null;
    if (reply.type === "done") pending?.resolve(reply.output);
    else if (reply.code === null) pending?.reject(reply.error);
    else pending?.reject(new EvofeatError(reply.code, reply.error.message, { option: reply.option }));
  }
}

function crashed(cause: unknown): EvofeatError {
  const message = "A worker stopped in the middle of a job, most likely for want of memory. Use fewer workers.";
  return new EvofeatError("LIMIT_EXCEEDED", message, { cause });
}
