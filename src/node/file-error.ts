import { EvofeatError } from "../data/errors.js";

/** Runs file operations, and turns the system's refusal into one line. */
export function onFile<Result>(verb: "read" | "write", path: string, run: () => Result): Result {
  try {
    return run();
  } catch (cause) {
    const { errno, message, path: failed = path } = cause as NodeJS.ErrnoException;
    if (errno === undefined) throw cause;
    // The message is such as "ENOENT: no such file or directory, open 'a.csv'".
    const reason = /^E[A-Z\d]+: ([^,]+)/.exec(message)?.[1] ?? message;
    throw new EvofeatError("INVALID_FILE", `Cannot ${verb} ${verb === "read" ? failed : path}: ${reason}.`, { cause });
  }
}
