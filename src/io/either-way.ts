import { EvofeatError } from "../data/errors.js";
import type { Dataset, ReadOptions } from "./dataset.js";
import { ReadLog } from "./read-log.js";

/** Reads a file one way round. Undefined leaves that to the format. */
export type Turnable = (transpose: boolean | undefined, log: ReadLog) => Dataset;

/** New rows lie as the training rows did, unless the columns that are needed are found only the other way round. */
export function readEitherWay(read: Turnable, options: ReadOptions, log: ReadLog): Dataset {
  const { transpose, features } = options.like ?? {};
  const attempt = (turned: boolean | undefined, into: ReadLog): Dataset | EvofeatError => {
    try {
      return read(turned, into);
    } catch (error) {
      if (error instanceof EvofeatError) return error;
      throw error;
    }
  };
  const fits = (result: Dataset | EvofeatError): boolean =>
    !(result instanceof EvofeatError) && (features === undefined || result.X.columns === features);

  let result = attempt(transpose || undefined, log);
  const isSettled = options.columns === undefined ? fits(result) : 2 * log.namesFound > options.columns.length;
  if (!isSettled) {
    const otherLog = new ReadLog(options);
    const other = attempt(!transpose, otherLog);
    // Without names, a width that happens to fit is no reason to turn a table whose training file was not turned.
    if (otherLog.namesFound > log.namesFound || (transpose && fits(other) && !fits(result))) {
      result = other;
      log.roles = otherLog.roles;
    }
  }
  if (result instanceof EvofeatError) throw result;
  return result;
}
