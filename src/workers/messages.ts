import type { ErrorCode } from "../data/errors.js";
import type { Progress } from "../data/interfaces.js";
import type { modules } from "../kernels/module.js";
import type { Packed } from "./wire.js";

/** From the pool to a worker. */
export type Request =
  | { readonly type: "start"; readonly modules: Required<typeof modules> }
  | {
      readonly type: "job";
      readonly task: string;
      readonly input: Packed;
      readonly path: readonly string[];
      readonly wantsProgress: boolean;
    }
  /** Drops the data that earlier jobs brought. It has no reply. */
  | { readonly type: "forget" };

/** From a worker to the pool: any amount of progress, then one of the others. */
export type Reply =
  | { readonly type: "progress"; readonly progress: Progress }
  | { readonly type: "done"; readonly output: Packed }
  /** Cloning keeps only the built-in kinds of error, so an EvofeatError's code and option travel beside it. */
  | { readonly type: "failed"; readonly error: Error; readonly code: ErrorCode | null; readonly option?: string };
