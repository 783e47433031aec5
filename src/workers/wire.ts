import { BaseEstimator } from "../data/estimator.js";
import { isSparseLine } from "../data/sparse.js";
import { View } from "../data/view.js";
import { rebuildModel } from "../load-model.js";
import { BaseModel } from "../models/base-model.js";
import { createEstimator, methods } from "../registry.js";
import type { SavedModel } from "../saved/save.js";

type Typed = Float64Array<ArrayBuffer>;
type Shape = Pick<View, "columns" | "rowIndex" | "columnIndex" | "complete">;

/** A value in a form that survives `postMessage`. Typed arrays and rows are numbered as they are first sent. */
export type Packed =
  | { readonly kind: "plain"; readonly value: unknown }
  | { readonly kind: "list"; readonly items: Packed[] }
  | { readonly kind: "record"; readonly fields: [string, Packed][] }
  | { readonly kind: "typed"; readonly id: number; readonly fresh: Typed | null }
  | { readonly kind: "view"; readonly ids: Int32Array; readonly fresh: Typed; readonly width: number; shape: Packed }
  | { readonly kind: "sparse"; readonly parts: Packed }
  | { readonly kind: "estimator"; readonly method: string; readonly options: Packed }
  | { readonly kind: "model"; readonly saved: SavedModel };

/** False where the value holds code of the user's, such as a function, an estimator or a subclass of one. */
export function isPortable(value: unknown): boolean {
  if (isPrimitive(value) || ArrayBuffer.isView(value) || value instanceof View) return true;
  if (value instanceof BaseModel) return Object.hasOwn(methods, value.method);
  if (value instanceof BaseEstimator) {
    const { method, options } = value;
    const isKnown = Object.hasOwn(methods, method) && isPortable(options);
    return isKnown && methods[method].Estimator === value.constructor;
  }
  if (Array.isArray(value)) return value.every(isPortable);
  return Object.getPrototypeOf(value) === Object.prototype && Object.values(value as object).every(isPortable);
}

function isPrimitive(value: unknown): boolean {
  return Object(value) !== value;
}

/** Packs values for one `Unpacker`, which must get them all, in order. No array or row is sent to it twice. */
export class Packer {
  readonly #ids = new Map<object, number>();
  #copies: ArrayBuffer[] = [];

  /** `transfer` holds the buffers of the copies that were made, which can move to the other thread. */
  pack(value: unknown): { packed: Packed; transfer: ArrayBuffer[] } {
    this.#copies = [];
    return { packed: this.#pack(value), transfer: this.#copies };
  }

  #pack(value: unknown): Packed {
    if (isPrimitive(value) || (Array.isArray(value) && value.every(isPrimitive))) return { kind: "plain", value };
    if (Array.isArray(value)) return { kind: "list", items: value.map((item) => this.#pack(item)) };
    if (ArrayBuffer.isView(value)) {
      const fresh = this.#isNew(value) ? this.#copy([value as Typed]) : null;
      return { kind: "typed", id: this.#ids.get(value) as number, fresh };
    }
    if (value instanceof View) {
      const { lines, columns, rowIndex, columnIndex, complete } = value;
      if (lines.some(isSparseLine))
        return { kind: "sparse", parts: this.#pack({ lines, columns, rowIndex, columnIndex, complete }) };
      const fresh = this.#copy((lines as ArrayLike<number>[]).filter((line) => this.#isNew(line)));
      const ids = Int32Array.from(lines, (line) => this.#ids.get(line) as number);
      const shape = this.#pack({ columns, rowIndex, columnIndex, complete });
      return { kind: "view", ids, fresh, width: lines[0]?.length ?? 0, shape };
    }
    if (value instanceof BaseModel) return { kind: "model", saved: value.toJSON() };
    if (value instanceof BaseEstimator) {
      return { kind: "estimator", method: value.method, options: this.#pack(value.options) };
    }
    return { kind: "record", fields: Object.entries(value as object).map(([name, part]) => [name, this.#pack(part)]) };
  }

  #isNew(array: object): boolean {
    if (this.#ids.has(array)) return false;
    this.#ids.set(array, this.#ids.size);
    return true;
  }

  /** Equally long arrays end to end, in their own type if they share one. Cloning would send their whole buffers. */
  #copy(arrays: readonly ArrayLike<number>[]): Typed {
    const [first = []] = arrays;
    const shared = ArrayBuffer.isView(first) && arrays.every((array) => array.constructor === first.constructor);
    // A Node Buffer's own constructor is deprecated.
    const Kind = !shared ? Float64Array : first instanceof Uint8Array ? Uint8Array : first.constructor;
    const copy = new (Kind as Float64ArrayConstructor)(arrays.length * first.length);
    for (const [at, array] of arrays.entries()) copy.set(array, at * first.length);
    this.#copies.push(copy.buffer);
    return copy;
  }
}

export class Unpacker {
  readonly #arrays: Typed[] = [];

  unpack(packed: Packed): unknown {
    switch (packed.kind) {
      case "plain":
        return packed.value;
      case "list":
        return packed.items.map((item) => this.unpack(item));
      case "record":
        return Object.fromEntries(packed.fields.map(([name, part]) => [name, this.unpack(part)]));
      case "typed":
        if (packed.fresh !== null) this.#arrays.push(packed.fresh);
        return this.#arrays[packed.id];
      case "view": {
        const { fresh, width, ids, shape } = packed;
        for (let at = 0; at < fresh.length; at += width) this.#arrays.push(fresh.subarray(at, at + width));
        return new View({ ...(this.unpack(shape) as Shape), lines: Array.from(ids, (id) => this.#arrays[id]) });
      }
      case "sparse":
        return new View(this.unpack(packed.parts) as View);
      case "estimator":
        return createEstimator(packed.method, this.unpack(packed.options) as object);
      case "model":
        return rebuildModel(packed.saved, createEstimator);
    }
  }
}
