import { show } from "../data/errors.js";
import type { Label } from "../data/interfaces.js";
import { badFile, checkShape, decoding } from "./refusals.js";
import { signature } from "./source.js";

/** An array in the format of numpy.lib.format. One dimension reads as one column, and a third as further columns. */
export interface NpyArray {
  readonly shape: readonly number[];
  readonly isText: boolean;
  get(row: number, column: number): Label;
}

type Reader = (view: DataView, at: number, little: boolean) => Label;

/** NumPy itself refuses headers past 10,000 bytes. */
const LONGEST_HEADER = 10_000;

const READERS: Readonly<Record<string, Reader>> = {
  b1: (view, at) => view.getUint8(at) !== 0,
  i1: (view, at) => view.getInt8(at),
  u1: (view, at) => view.getUint8(at),
  i2: (view, at, little) => view.getInt16(at, little),
  u2: (view, at, little) => view.getUint16(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  i8: (view, at, little) => exact(view.getBigInt64(at, little)),
  u8: (view, at, little) => exact(view.getBigUint64(at, little)),
  f2: (view, at, little) => halfFloat(view.getUint16(at, little)),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
};

export function isNpy(bytes: Uint8Array): boolean {
  return signature(bytes).startsWith("\x93NUMPY");
}

export function parseNpy(bytes: Uint8Array): NpyArray {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const { type, shape, fortran, start } = parseHeader(bytes, view);
  const [, order, kind, digits] = /^([<>|=])([a-zA-Z])([1-9]\d*)$/.exec(type) ?? [];
  const isText = kind === "U" || kind === "S";
  const size = Number(digits) * (kind === "U" ? 4 : 1);
  const read = isText ? textReader(kind, size) : READERS[`${kind}${digits}`];
  if (read === undefined) {
    throw badFile(
      `The array holds ${type.includes("O") ? "Python objects" : `the type ${show(type)}`}. ` +
        "Save numbers with .astype(float), and labels with .astype(str).",
    );
  }
  if (shape.length > 3) {
    throw badFile(
      `The array has ${shape.length} dimensions (${shape.join("×")}). A table has two, and series with channels three. ` +
        "Save X.reshape(len(X), -1), which has one row an example.",
    );
  }
  const [rows = 1, outer = 1, inner = 1] = shape;
  const columns = outer * inner;
  // A list may be the entries of a sparse table.
  checkShape(columns > 1 ? rows : 1, columns);
  if (start + rows * columns * size > bytes.length) {
    throw badFile(
      `The array is cut short: ${shape.join("×")} values need ${rows * columns * size} bytes, ` +
        `and it has ${bytes.length - start}. Copy or save it again.`,
    );
  }
  const [rowStep, columnStep] = fortran ? [size, rows * size] : [columns * size, size];
  const little = order !== ">";
  const placeOf = (column: number): number =>
    fortran ? (column % inner) * outer + Math.floor(column / inner) : column;
  return {
    shape,
    isText,
    get: (row, column) => read(view, start + row * rowStep + placeOf(column) * columnStep, little),
  };
}

/** The values of an array that is one row or one column. */
export function listOf({ shape, get }: NpyArray): Label[] | undefined {
  const [rows = 1, columns = 1] = shape;
  if (shape.length > 2) return undefined;
  if (columns === 1) return Array.from({ length: rows }, (_, row) => get(row, 0));
  return rows === 1 ? Array.from({ length: columns }, (_, column) => get(0, column)) : undefined;
}

function parseHeader(
  bytes: Uint8Array,
  view: DataView,
): { type: string; shape: number[]; fortran: boolean; start: number } {
  const damaged = (): Error => badFile("The NPY header is damaged. Save the array again with numpy.save.");
  if (bytes.length < 12 || !isNpy(bytes)) throw damaged();
  const [from, length] = bytes[6] === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  if (length > LONGEST_HEADER || from + length > bytes.length) throw damaged();
  const header = signature(bytes, from, length);
  const type = /['"]descr['"]:\s*(?:['"]([^'"]*)|\[)/.exec(header);
  const order = /['"]fortran_order['"]:\s*(True|False)/.exec(header);
  const sizes = /['"]shape['"]:\s*\(([\d,L ]*)\)/.exec(header);
  if (!type || !order || !sizes) throw damaged();
  const shape = (sizes[1].match(/\d+/g) ?? []).map(Number);
  return { type: type[1] ?? "record", shape, fortran: order[1] === "True", start: from + length };
}

function textReader(kind: string, size: number): Reader {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  return (view, at, little) =>
    decoding("NPY", () => {
      if (kind === "S")
        return decoder.decode(new Uint8Array(view.buffer, view.byteOffset + at, size)).split("\0", 1)[0];
      let text = "";
      for (let i = at; i < at + size && view.getUint32(i) !== 0; i += 4) {
        text += String.fromCodePoint(view.getUint32(i, little));
      }
      return text;
    });
}

/** A double would merge neighbouring ids past 2⁵³, so those stay digits until they are needed as numbers. */
function exact(value: bigint): Label {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

/** IEEE 754 binary16: a sign, five bits of exponent and ten of fraction. */
function halfFloat(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  if (exponent === 31) return fraction === 0 ? sign * Infinity : Number.NaN;
  return (sign * (exponent === 0 ? 2 * fraction : (1024 + fraction) * (1 << exponent))) / (1 << 25);
}
