// The program that a worker runs. scripts/build-worker.js bundles it into generated/source.ts.
import { FitContext } from "../data/context.js";
import { EvofeatError } from "../data/errors.js";
import type { Progress } from "../data/interfaces.js";
import { modules } from "../kernels/module.js";
import { parentPort } from "./host.js";
import type { Reply, Request } from "./messages.js";
import { tasks } from "./tasks.js";
import { Packer, Unpacker } from "./wire.js";

const port = parentPort();
let unpacker = new Unpacker();

function send(reply: Reply, transfer: ArrayBuffer[] = []): void {
  port.postMessage(reply, transfer);
}

function onProgress(progress: Progress): void {
  send({ type: "progress", progress });
}

async function serve(request: Exclude<Request, { type: "forget" }>): Promise<unknown> {
  if (request.type === "start") {
    Object.assign(modules, request.modules);
    return undefined;
  }
  const context = new FitContext(request.wantsProgress ? { onProgress } : {}, request.path);
  return tasks.get(request.task)?.run(unpacker.unpack(request.input) as never, context);
}

port.onmessage = async ({ data }: MessageEvent<Request>): Promise<void> => {
  if (data.type === "forget") {
    unpacker = new Unpacker();
    return;
  }
  try {
    const { packed, transfer } = new Packer().pack(await serve(data));
    send({ type: "done", output: packed }, transfer);
  } catch (error) {
    const { code = null, option } = error instanceof EvofeatError ? error : {};
    send({ type: "failed", error: error as Error, code, option });
  }
};

port.onmessageerror = (): void => {
  send({
    type: "failed",
    error: new Error("A worker could not read its job. Use fewer workers."),
    code: "LIMIT_EXCEEDED",
  });
};
