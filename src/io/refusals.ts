import { EvofeatError } from "../data/errors.js";
import type { ReadOptions } from "./dataset.js";

export type OptionName = keyof ReadOptions;

export const MOST_COLUMNS = 1_000_000;
export const MOST_ROWS = 10_000_000;
/** 2 GiB of doubles, the most that browsers give one array. */
const MOST_CELLS = 250_000_000;
/** Sorting them takes 3 GB. */
const MOST_ENTRIES = 100_000_000;
export const MOST_PIXELS = 50_000_000;

const FLAGS: Partial<Record<OptionName, string>> = {
  allowMissing: "impute",
  skipUnlabelled: "skip-unlabelled",
  labelSheet: "label-sheet",
};

/** `option` is the one that settles the refusal, where one does. */
export function badFile(message: string, option?: OptionName): EvofeatError {
  return new EvofeatError("INVALID_FILE", message, { option });
}

export function badOption(message: string, option?: string): EvofeatError {
  return new EvofeatError("INVALID_OPTION", message, { option });
}

export function tooLarge(message: string, option?: OptionName): EvofeatError {
  return new EvofeatError("LIMIT_EXCEEDED", message, { option });
}

export function unsupported(message: string): EvofeatError {
  return new EvofeatError("UNSUPPORTED", message);
}

let wording: ((name: OptionName) => string) | undefined;

/** Lets a host that has neither options nor flags, such as a page with a form, name them in its own words. */
export function nameOptionsBy(words: ((name: OptionName) => string) | undefined): void {
  wording = words;
}

/** Names an option so that callers of the readers and users of the command both know it. */
export function option(name: OptionName, flag: string = FLAGS[name] ?? name): string {
  return wording?.(name) ?? `the ${name} option (--${flag})`;
}

/** Of sparse rows only the `entries` count. */
export function checkShape(rows: number, columns: number, entries?: number): void {
  if ((entries ?? 0) > MOST_ENTRIES)
    throw tooLarge(`The data has over ${MOST_ENTRIES} cells that are not 0. Use a part of it.`);
  if (rows > MOST_ROWS || columns > MOST_COLUMNS || (entries ?? rows * columns) > MOST_CELLS) {
    throw tooLarge(
      `The data has ${rows} rows of ${columns} columns, and the limits are ${MOST_ROWS} rows, ` +
        `${MOST_COLUMNS} columns and ${MOST_CELLS} cells. Use a part of it, smaller images or, for a table of mostly zeros, the sparse option.`,
    );
  }
}

/** Refuses a compression bomb. Real tables, even sparse ones, shrink less than this or are small. */
export function checkExpansion(packed: number, unpacked: number): void {
  if (unpacked > 2 ** 24 + 200 * packed) {
    throw tooLarge("The file unpacks to over 200 times its size. If that is right, store it without compression.");
  }
}

/** Runs another library's decoder, whose errors mean that the bytes are not what they claim to be. */
export function decoding<Result>(format: string, decode: () => Result): Result {
  try {
    return decode();
  } catch (cause) {
    if (cause instanceof EvofeatError) throw cause;
    const message = `The ${format} data is damaged or cut short (${(cause as Error).message}). Copy or save it again.`;
    throw new EvofeatError("INVALID_FILE", message, { cause });
  }
}

/** Says which file a refusal is about. `option` settles it, unless it names its own. */
export function within<Result>(name: string, read: () => Result, option?: OptionName): Result {
  try {
    return read();
  } catch (cause) {
    if (!(cause instanceof EvofeatError)) throw cause;
    throw new EvofeatError(cause.code, `${name}: ${cause.message}`, { cause, option: cause.option ?? option });
  }
}
