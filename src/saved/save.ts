import { EvofeatError } from "../data/errors.js";
import type { Json } from "../data/interfaces.js";
import { stepOf16Bits } from "../data/precision.js";
import type { Shape } from "../data/shape.js";
import { toBase64 } from "./base64.js";

export const FORMAT_VERSION = 3;

/** V8's longest string is just under 2^29 characters, and base64 writes three bytes as four. */
const MOST_BYTES = 380_000_000;

/** A model as JSON. docs/saved-format.md describes it. */
export interface SavedModel {
  readonly format: "evofeat";
  readonly version: number;
  readonly method: string;
  readonly [field: string]: Json;
}

/** A model's own part of the saved form: plain data, typed arrays and the results of `child`. Undefined fields are left out. */
export type State = { readonly [field: string]: unknown };

export const ARRAY_TYPES = {
  f64: Float64Array,
  f32: Float32Array,
  i16: Int16Array,
  i32: Int32Array,
  u8: Uint8Array,
} as const;

const FACTS = ["options", "featureCount", "featureNames", "metadata", "warnings"] as const;

type Header = Record<(typeof FACTS)[number], unknown> & { readonly shape?: Shape };

export function saveModel(method: string, facts: Header, state: State, profile?: object): SavedModel {
  const bytes = countBytes([state, profile]);
  if (bytes > MOST_BYTES) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `The model holds ${Math.round(bytes / 1e6)} MB, and a JavaScript string can carry ${MOST_BYTES / 1e6} MB. ` +
        "Fit it with fewer components, replicates or columns.",
    );
  }
  const header = Object.fromEntries(FACTS.map((name) => [name, facts[name]]));
  const body = encode({ shape: facts.shape?.kind === "plain" ? undefined : facts.shape, profile, state }) as {
    readonly [field: string]: Json;
  };
  const saved = { format: "evofeat", version: FORMAT_VERSION, method, ...header, ...body } as const;
  return { ...saved, checksum: checksum(saved) };
}

/** A composite's inner model, for its state. `place` names it in the error if it is the user's own. */
export function child(model: object, place: string): SavedModel {
  const saved = (model as { toJSON?: () => Partial<SavedModel> | undefined }).toJSON?.();
  if (saved?.format !== "evofeat") {
    throw new EvofeatError(
      "UNSUPPORTED",
      `This model cannot be saved, because ${place} comes from an estimator that is not evofeat's own. ` +
        "Use a built-in estimator there, or fit the model again where it is needed.",
    );
  }
  return saved as SavedModel;
}

function countBytes(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value === "string") return 0.75 * value.length;
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((total: number, part) => total + countBytes(part), 0);
}

/** Plain data as JSON, with each typed array as base64. */
export function encode(value: unknown): Json {
  if (value instanceof Float64Array) return encodeFloats(value);
  if (value instanceof Int32Array) return encodeArray("i32", value);
  if (value instanceof Uint8Array) return encodeArray("u8", value);
  if (Array.isArray(value)) return value.map(encode);
  if (typeof value !== "object" || value === null) return (value ?? null) as Json;
  const present = Object.entries(value).filter(([, part]) => part !== undefined);
  return Object.fromEntries(present.map(([name, part]) => [name, encode(part)]));
}

function encodeArray(
  type: keyof typeof ARRAY_TYPES,
  { buffer, byteOffset, byteLength }: ArrayBufferView,
): { type: string; base64: string } {
  return { type, base64: toBase64(new Uint8Array(buffer, byteOffset, byteLength)) };
}

/** In the fewest bytes that hold every value exactly: as 16-bit multiples of a step, in 32 bits, or in 64. */
function encodeFloats(values: Float64Array): Json {
  const step = stepOf16Bits(values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0));
  if (values.every((value) => Object.is(step * ((value / step) | 0), value)))
    return { ...encodeArray("i16", new Int16Array(values.map((value) => value / step))), step };
  return values.every((value) => Math.fround(value) === value)
    ? encodeArray("f32", new Float32Array(values))
    : encodeArray("f64", values);
}

/** 32-bit FNV-1a over the values, keys sorted, so that formatting and key order do not count. It finds accidents. */
export function checksum(value: unknown): string {
  let hash = 0x811c9dc5;
  const absorb = (text: string): void => {
    let running = hash;
    for (let at = 0; at < text.length; at++) running = Math.imul(running ^ text.charCodeAt(at), 0x01000193);
    hash = Math.imul(running ^ 0x1f, 0x01000193);
  };
  const visit = (part: unknown): void => {
    absorb(Array.isArray(part) ? "array" : typeof part);
    if (typeof part !== "object" || part === null) {
      absorb(String(part));
      return;
    }
    for (const name of Object.keys(part).sort()) {
      absorb(name);
      visit((part as Record<string, unknown>)[name]);
    }
    absorb("end");
  };
  visit(value);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
