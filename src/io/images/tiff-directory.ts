import { signature } from "../source.js";

/** The first directory of a TIFF structure, which is also the form of Exif data. */
export interface Directory {
  readonly little: boolean;
  /** Whether another directory follows. */
  readonly hasNext: boolean;
  /** A tag's whole numbers. There are none if it is absent or points outside the bytes. */
  numbers(tag: number): number[];
}

/** The bytes of BYTE, ASCII, SHORT and LONG, by their codes. */
const SIZES: Readonly<Record<number, number>> = { 1: 1, 2: 1, 3: 2, 4: 4 };
const ENTRY = 12;

export function readDirectory(bytes: Uint8Array): Directory {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const little = signature(bytes, 0, 2) === "II";
  const read = (at: number, size: number): number =>
    at + size > bytes.length
      ? 0
      : size === 4
        ? view.getUint32(at, little)
        : size === 2
          ? view.getUint16(at, little)
          : bytes[at];
  const start = read(4, 4) + 2;
  const places = Array.from({ length: read(start - 2, 2) }, (_, entry) => start + ENTRY * entry);
  const entries = new Map(places.map((at) => [read(at, 2), at]));
  return {
    little,
    hasNext: read(start + ENTRY * places.length, 4) !== 0,
    numbers(tag: number): number[] {
      const at = entries.get(tag);
      if (at === undefined) return [];
      const [size, count] = [SIZES[read(at + 2, 2)], read(at + 4, 4)];
      const from = size * count > 4 ? read(at + 8, 4) : at + 8;
      return from + size * count <= bytes.length
        ? Array.from({ length: count }, (_, i) => read(from + size * i, size))
        : [];
    },
  };
}

/** A TIFF file of one strip, with one number for each tag. */
export function writeTiff(
  tags: readonly (readonly [tag: number, value: number])[],
  strip: Uint8Array,
  little: boolean,
): Uint8Array {
  const start = 14 + ENTRY * (tags.length + 2);
  const all = [...tags, [273, start], [279, strip.length]].sort(([a], [b]) => a - b);
  const bytes = new Uint8Array(start + strip.length);
  const view = new DataView(bytes.buffer);
  view.setUint16(0, little ? 0x4949 : 0x4d4d);
  view.setUint16(2, 42, little);
  view.setUint32(4, 8, little);
  view.setUint16(8, all.length, little);
  for (const [entry, [tag, value]] of all.entries()) {
    const at = 10 + ENTRY * entry;
    view.setUint16(at, tag, little);
    view.setUint16(at + 2, 4, little);
    view.setUint32(at + 4, 1, little);
    view.setUint32(at + 8, value, little);
  }
  bytes.set(strip, start);
  return bytes;
}
