import { getSystemErrorMap } from "node:util";
import { EvofeatError } from "../core/errors.js";

/** Runs file operations, and turns the system's refusal into one line. */
export function onFile<Result>(verb: "read" | "write", path: string, run: () => Result): Result {
  try {
    return run();
  } catch (cause) {
    const { errno, path: failed = path } = cause as NodeJS.ErrnoException;
    if (errno === undefined) throw cause;
    const reason = getSystemErrorMap().get(errno)?.[1] ?? (cause as Error).message;
    throw new EvofeatError("INVALID_FILE", `Cannot ${verb} ${verb === "read" ? failed : path}: ${reason}.`, { cause });
  }
}
