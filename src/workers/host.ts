// What differs between Node's threads and a browser's. Node's modules are reached without an import, which bundlers
// would try to resolve.

/** A running worker, as the pool sees it. */
export interface Handle {
  post(message: unknown, transfer: ArrayBuffer[]): void;
  /** Whether the worker keeps the process alive. */
  hold(held: boolean): void;
  terminate(): unknown;
}

const nodeThreads = (): typeof import("node:worker_threads") | undefined =>
  globalThis.process?.getBuiltinModule?.("node:worker_threads");

export function countCores(): number {
  const os = globalThis.process?.getBuiltinModule?.("node:os");
  return os?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;
}

/** Starts a worker from its source. Where the host forbids that, this throws or `onFailure` is called. */
export function spawn(
  source: string,
  onMessage: (message: never) => void,
  onFailure: (cause: unknown) => void,
): Handle {
  const threads = nodeThreads();
  if (threads !== undefined) {
    // The source needs none of the loaders and flags that this process was started with.
    const worker = new threads.Worker(source, { eval: true, execArgv: [] });
    worker.on("message", (message) => onMessage(message as never));
    for (const event of ["error", "messageerror", "exit"]) worker.on(event, onFailure);
    return {
      post: (message, transfer) => worker.postMessage(message, transfer),
      hold: (held) => (held ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    };
  }
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.onmessage = ({ data }): void => onMessage(data as never);
  worker.onmessageerror = onFailure;
  worker.onerror = (event): void => {
    event.preventDefault();
    onFailure(event);
  };
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    hold: () => {},
    terminate: () => {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

/** Inside a worker, its end of the channel to the pool. */
export function parentPort(): MessagePort {
  return (nodeThreads()?.parentPort ?? globalThis) as unknown as MessagePort;
}
