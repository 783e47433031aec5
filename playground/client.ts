import type { Calls, Reply, Request, Update } from "./messages.js";

/** worker.ts and all that it imports, which the build puts here. */
declare const WORKER_SOURCE: string;

/** The page's side of the worker, which does all reading and fitting, one call at a time. */
export class Client {
  readonly #worker: Worker = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
  readonly #stopped: Promise<never> = new Promise((_, reject) => {
    this.#worker.onerror = ({ message }): void =>
      reject(new Error(`The playground's worker stopped${message ? `: ${message}` : ""}. Reload the page.`));
  });

  call<Name extends keyof Calls>(
    call: Name,
    input: Parameters<Calls[Name]>[0],
    onUpdate?: (update: Update) => void,
  ): ReturnType<Calls[Name]> {
    const answered = new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
        if ("update" in data) onUpdate?.(data.update);
        else if ("result" in data) resolve(data.result);
        else reject(Object.assign(new Error(), data.failure));
      };
      this.#worker.postMessage({ call, input } satisfies Request);
    });
    return Promise.race([answered, this.#stopped]) as ReturnType<Calls[Name]>;
  }

  cancel(): void {
    this.#worker.postMessage("cancel" satisfies Request);
  }
}
