import { Unzlib } from "fflate";
import type { EvofeatError } from "../../data/errors.js";
import { badFile } from "../refusals.js";
import { joined, pieces } from "../source.js";

const [NONE, LZW, PACK_BITS] = [1, 5, 32773];

/** For each compression that is read, the most bytes that one byte can stand for. 8 and 32946 are both Deflate. */
export const COMPRESSIONS: Readonly<Record<number, number>> = {
  [NONE]: 1,
  [LZW]: 2731,
  8: 1032,
  32946: 1032,
  [PACK_BITS]: 64,
};

export function damagedTiff(): EvofeatError {
  return badFile("The TIFF's data does not fit its header. Copy or save it again.");
}

/** A strip or a tile, known to hold from `least` to `most` bytes. It is unpacked, unless it is LZW. */
export function unpackedBlock(
  packed: Uint8Array,
  compression: number,
  least: number,
  most: number,
): { bytes: Uint8Array; compression: number } {
  if (compression === LZW) {
    const length = lzwLength(packed);
    if (!(length >= least && length <= most + 4096)) throw damagedTiff();
    return { bytes: packed, compression };
  }
  const bytes =
    compression === NONE
      ? packed.subarray(0, least)
      : compression === PACK_BITS
        ? unpackRuns(packed, least)
        : inflate(packed, most);
  if (bytes.length < least) throw damagedTiff();
  return { bytes, compression: NONE };
}

function inflate(packed: Uint8Array, most: number): Uint8Array {
  const parts: Uint8Array[] = [];
  let length = 0;
  const stream = new Unzlib((part) => {
    length += part.length;
    if (length > most) throw damagedTiff();
    parts.push(part);
  });
  for (const piece of pieces(packed, 1 << 13)) stream.push(piece);
  stream.push(new Uint8Array(0), true);
  return joined(parts);
}

/** PackBits: a count n below 128 is followed by n + 1 bytes, and one above 128 by a byte to repeat 257 − n times. */
function unpackRuns(packed: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let end = 0;
  for (let at = 0; at + 1 < packed.length && end < length; ) {
    const count = packed[at++];
    if (count === 128) continue;
    const run = count < 128 ? packed.subarray(at, at + count + 1) : new Uint8Array(257 - count).fill(packed[at]);
    bytes.set(run.subarray(0, length - end), end);
    end += run.length;
    at += count < 128 ? count + 1 : 1;
  }
  return bytes.subarray(0, end);
}

/** Follows a TIFF LZW stream, keeping only each code's length. NaN where a code is not yet defined. */
function lzwLength(stream: Uint8Array): number {
  const [CLEAR, END] = [256, 257];
  const lengths = new Uint16Array(4096).fill(1);
  let [total, width, next, previous] = [0, 9, END + 1, 0];
  for (let bit = 0; bit + width <= 8 * stream.length; ) {
    const at = bit >> 3;
    const code =
      (((stream[at] << 16) | (stream[at + 1] << 8) | stream[at + 2]) >> (24 - width - (bit & 7))) & ((1 << width) - 1);
    bit += width;
    if (code === END) break;
    if (code === CLEAR) {
      [width, next, previous] = [9, END + 1, 0];
      continue;
    }
    if (previous > 0) {
      lengths[next++] = previous + 1;
      // Codes grow wider one entry early.
      if (next + 1 >= 1 << width && width < 12) width++;
    }
    if (code >= next || next > lengths.length) return Number.NaN;
    previous = lengths[code];
    total += previous;
  }
  return total;
}
