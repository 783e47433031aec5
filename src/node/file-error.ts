import { EvofeatError } from "../data/errors.js";

/** Runs file operations, and turns the system's refusal into one line. */
export function onFile<Result>(verb: "read" | "write", path: string, run: () => Result): Result {
  try {
    return run();
  } catch (cause) {
    throw fileError(verb, path, cause);
  }
}

/** The same for an error that was caught. One that is not the system's stays as it is. */
export function fileError(verb: "read" | "write", path: string, cause: unknown): unknown {
  const { errno, message, path: failed = path } = cause as NodeJS.ErrnoException;
  if (errno === undefined) return cause;
  // The message is such as "ENOENT: no such file or directory, open 'a.csv'".
  const reason = /^E[A-Z\d]+: ([^,]+)/.exec(message)?.[1] ?? message;
  return new EvofeatError("INVALID_FILE", `Cannot ${verb} ${verb === "read" ? failed : path}: ${reason}.`, { cause });
}
