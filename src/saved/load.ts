import type { Dense } from "../data/dense.js";
import { EvofeatError, show } from "../data/errors.js";
import type { Facts } from "../data/facts.js";
import type { Generation, ImageSize, Json, Label } from "../data/interfaces.js";
import { compareLabels, isLabel } from "../data/labels.js";
import { between, flag, integer, oneOf, pictureSize, type Rule } from "../data/options.js";
import { columnsOf, pictureShape, type Shape } from "../data/shape.js";
import { fromBase64 } from "./base64.js";
import { ARRAY_TYPES, checksum, encode, FORMAT_VERSION, type State } from "./save.js";

/** Deeper nesting than any model has, and shallow enough for the recursion that walks it. */
const MOST_DEPTH = 200;

/** One place in a saved model. Each accessor checks what it returns, so that no kernel sees a wrong shape or index. */
export class Saved {
  readonly value: unknown;
  readonly #path: string;

  constructor(value: unknown, path: string) {
    this.value = value;
    this.#path = path;
  }

  /** Throws unless `holds`. `expected` completes "… must be". */
  require(holds: boolean, expected: string): void {
    if (!holds) throw damaged(`${this.#path} must be ${expected}`);
  }

  field(name: string): Saved {
    this.require(isRecord(this.value), "an object");
    return new Saved((this.value as Record<string, unknown>)[name], `${this.#path}.${name}`);
  }

  /** `read(this)`, or null where null was saved. */
  optional<T>(read: (saved: Saved) => T): T | null {
    return this.value === null ? null : read(this);
  }

  /** For a field that only some models have: `read(this)`, or undefined where the model has none. */
  ifPresent<T>(read: (saved: Saved) => T): T | undefined {
    return this.value === undefined ? undefined : read(this);
  }

  /** The same object with some fields set, or with undefined removed. A migration makes its result so. */
  with(fields: State): Saved {
    this.require(isRecord(this.value), "an object");
    const kept = Object.entries(this.value as object).filter(([name]) => !(name in fields));
    return new Saved({ ...Object.fromEntries(kept), ...(encode(fields) as object) }, this.#path);
  }

  list(length?: number): Saved[] {
    const { value } = this;
    this.require(Array.isArray(value), "an array");
    const items = value as unknown[];
    this.require(length === undefined || items.length === length, `an array of ${length}`);
    return Array.from(items, (item, index) => new Saved(item, `${this.#path}[${index}]`));
  }

  matching<T>(rule: Rule): T {
    this.require(rule.accepts(this.value), rule.expected);
    return this.value as T;
  }

  number(least: number = -Number.MAX_VALUE, most: number = Number.MAX_VALUE): number {
    return this.matching(between(least, most));
  }

  integer(least: number, most: number = 0x7fffffff): number {
    return this.matching(integer(least, most));
  }

  string(): string {
    this.require(typeof this.value === "string", "a string");
    return this.value as string;
  }

  bytes(length?: number): Uint8Array {
    return new Uint8Array(this.#buffer("u8", length));
  }

  /** Finite numbers. */
  floats(length?: number): Float64Array {
    const type = this.field("type").matching<"f64" | "f32" | "i16">(oneOf("f64", "f32", "i16"));
    const values = new Float64Array(new ARRAY_TYPES[type](this.#buffer(type, length)));
    if (type === "i16") {
      const step = this.field("step").number(0);
      for (let at = 0; at < values.length; at++) values[at] *= step;
    }
    for (let at = 0; at < values.length; at++) if (!Number.isFinite(values[at])) this.require(false, "finite numbers");
    return values;
  }

  /** Whole numbers from 0 up to, but not including, `limit`. */
  indices(limit: number, length?: number): Int32Array {
    const values = new Int32Array(this.#buffer("i32", length));
    this.require(
      values.every((value) => value >= 0 && value < limit),
      `indices below ${limit}`,
    );
    return values;
  }

  /** A matrix with at least one cell, of the given shape where that is known. */
  dense(shape: { rows?: number; columns?: number } = {}): Dense {
    const rows = this.field("rows").integer(shape.rows ?? 1, shape.rows);
    const columns = this.field("columns").integer(shape.columns ?? 1, shape.columns);
    return { rows, columns, values: this.field("values").floats(rows * columns) };
  }

  classes(): Label[] {
    const classes = this.list().map(({ value }) => value as Label);
    const ordered = (label: Label, at: number): boolean =>
      isLabel(label) && typeof label === typeof classes[0] && (at === 0 || compareLabels(classes[at - 1], label) < 0);
    this.require(classes.length > 0 && classes.every(ordered), "distinct labels of one type, sorted");
    return classes;
  }

  history(): Generation[] {
    return this.list().map((item) => ({ best: item.field("best").number(), mean: item.field("mean").number() }));
  }

  #buffer(type: keyof typeof ARRAY_TYPES, length: number | undefined): ArrayBuffer {
    this.require(this.field("type").value === type, `an array of type ${type}`);
    const text = this.field("base64").string();
    let buffer: ArrayBuffer;
    try {
      buffer = fromBase64(text).buffer;
    } catch {
      throw damaged(`${this.#path} must be base64`);
    }
    const found = buffer.byteLength / ARRAY_TYPES[type].BYTES_PER_ELEMENT;
    this.require(length === undefined ? Number.isInteger(found) : found === length, `${length ?? "whole"} values`);
    return buffer;
  }
}

/** The text or parsed object that the caller gave to `loadModel`. */
export function parseSaved(input: unknown): Saved {
  let value = input;
  if (typeof input === "string") {
    try {
      value = JSON.parse(input.trim());
    } catch (cause) {
      const message = "The saved model is not valid JSON: it is truncated, or not a model. Pass the whole file's text.";
      throw new EvofeatError("INVALID_MODEL", message, { cause });
    }
  }
  if (!isRecord(value) || value.format !== "evofeat") {
    throw new EvofeatError(
      "INVALID_MODEL",
      `${show(value)} is not a saved evofeat model. Pass the text that JSON.stringify(model) gave, or its parsed object.`,
    );
  }
  requireShallow(value, MOST_DEPTH);
  return new Saved(value, "model");
}

/** A saved model, with its state as its version wrote it. */
export interface Opened {
  readonly version: number;
  readonly method: string;
  readonly facts: Facts<never>;
  readonly state: Saved;
}

/** Checks a saved model's version, checksum and facts. */
export function openSaved(saved: Saved): Opened {
  const version = saved.field("version").integer(1);
  if (version > FORMAT_VERSION) {
    throw new EvofeatError(
      "INVALID_MODEL",
      `The model has format version ${version}, which is newer than the version ${FORMAT_VERSION} that this release reads. Upgrade evofeat.`,
    );
  }
  const { checksum: recorded, ...contents } = saved.value as Record<string, unknown>;
  if (recorded !== checksum(contents)) throw damaged("its checksum does not match, so it was altered after saving");

  const options = saved.field("options");
  options.require(isRecord(options.value), "an object");
  const featureCount = saved.field("featureCount").integer(1);
  const strings = (list: Saved, length?: number): string[] => list.list(length).map((item) => item.string());
  const facts = {
    options: options.value as never,
    featureCount,
    shape: saved.field("shape").ifPresent((shape) => loadShape(shape, featureCount)),
    featureNames: saved.field("featureNames").optional((names) => strings(names, featureCount)),
    metadata: JSON.parse(JSON.stringify(saved.field("metadata").value ?? null)) as Json,
    warnings: strings(saved.field("warnings")),
  };
  return { version, method: saved.field("method").string(), facts, state: saved.field("state") };
}

function loadShape(saved: Saved, featureCount: number): Shape {
  const size = (name: string): number => saved.field(name).integer(1);
  const yes = (name: string): boolean => saved.field(name).matching(flag);
  const shape: Shape =
    saved.field("kind").matching(oneOf("picture", "series")) === "picture"
      ? pictureShape({
          width: size("width"),
          height: size("height"),
          channels: saved.matching<ImageSize>(pictureSize).channels,
        })
      : {
          kind: "series",
          channels: size("channels"),
          length: size("length"),
          interleaved: yes("interleaved"),
          resampled: yes("resampled"),
        };
  saved.require(columnsOf(shape) === featureCount, `of ${featureCount} columns`);
  return shape;
}

function requireShallow(value: unknown, depth: number): void {
  if (typeof value !== "object" || value === null) return;
  if (depth === 0) throw damaged(`it nests deeper than ${MOST_DEPTH} levels`);
  for (const part of Object.values(value)) requireShallow(part, depth - 1);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function damaged(reason: string): EvofeatError {
  return new EvofeatError("INVALID_MODEL", `The saved model is damaged: ${reason}. Restore the file, or fit it again.`);
}
