/**
 * The kind of failure. INVALID_DATA: X is empty, ragged, not finite, of another width, or holds nothing to learn.
 * INVALID_LABELS: y or `groups` has the wrong length or type, or one value. INVALID_OPTION: an option is unknown, out
 * of range, or impossible for this data. INVALID_MODEL: a saved model is truncated, altered or newer. INVALID_FILE: a
 * reader cannot be sure what a file means. LIMIT_EXCEEDED: the work is past a limit. UNSUPPORTED: the host or the model
 * cannot do what was asked. ABORTED: the signal fired or the pool was closed, and the error's name is "AbortError".
 */
export type ErrorCode =
  | "INVALID_DATA"
  | "INVALID_LABELS"
  | "INVALID_OPTION"
  | "INVALID_MODEL"
  | "INVALID_FILE"
  | "LIMIT_EXCEEDED"
  | "UNSUPPORTED"
  | "ABORTED";

/** Every failure that evofeat foresees. The message says what was found, where, and what to change. */
export class EvofeatError extends Error {
  /** The kind of failure. */
  readonly code: ErrorCode;
  /** The option that settles the failure, where one does, so that a program need not read the message. */
  readonly option: string | undefined;

  constructor(code: ErrorCode, message: string, details?: { cause?: unknown; option?: string }) {
    super(message, details);
    this.code = code;
    this.option = details?.option;
    // Code written for fetch() and streams knows a cancellation by this name.
    this.name = code === "ABORTED" ? "AbortError" : "EvofeatError";
  }
}

/** A caller's value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === "string")
    return JSON.stringify(value.length > 60 ? `${value.slice(0, 24)}…${value.slice(-35)}` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** "1 row", "2 rows". */
export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** What a member of a model gives, or null where the model lacks it or, being non-linear, cannot give it. */
export function ifSupported<Value>(read: () => Value | undefined): Value | null {
  try {
    return read() ?? null;
  } catch (error) {
    if (error instanceof EvofeatError && error.code === "UNSUPPORTED") return null;
    throw error;
  }
}
