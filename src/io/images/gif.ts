import { GifReader } from "omggif";
import { badFile } from "../refusals.js";
import { joined } from "../source.js";
import { checkPixels, type Picture, toPicture } from "./picture.js";

const MOST_CODES = 4096;
/** One 12-bit code stands for at most 4096 pixels. */
const PIXELS_A_BYTE = 2731;

/** The first frame. */
export function decodeGif(bytes: Uint8Array): Picture {
  const gif = new GifReader(bytes);
  const frame = gif.frameInfo(0);
  checkPixels(gif, PIXELS_A_BYTE * bytes.length);
  checkPixels(frame, gif.width * gif.height);
  // Of a damaged stream, omggif would print a warning and give half a picture.
  if (countPixels(bytes, frame.data_offset) !== frame.width * frame.height) {
    throw badFile(`The GIF's data does not fit its ${frame.width}x${frame.height} header. Copy or save it again.`);
  }
  const rgba = new Uint8Array(4 * gif.width * gif.height);
  gif.decodeAndBlitFrameRGBA(0, rgba);
  return { ...toPicture(gif, rgba, 4, 255), hasMorePages: gif.numFrames() > 1 };
}

/** Follows an LZW stream, keeping only each code's length. NaN where a code is not yet defined. */
function countPixels(bytes: Uint8Array, start: number): number {
  const blocks: Uint8Array[] = [];
  for (let at = start + 1; bytes[at] > 0; at += bytes[at] + 1) blocks.push(bytes.subarray(at + 1, at + 1 + bytes[at]));
  const stream = joined(blocks);
  const depth = bytes[start];
  if (!(depth >= 1 && depth <= 8)) return Number.NaN;
  const clear = 1 << depth;
  const lengths = new Uint16Array(MOST_CODES).fill(1);
  let [pixels, width, next, previous] = [0, depth + 1, clear + 2, 0];
  for (let bit = 0; bit + width <= 8 * stream.length; ) {
    const at = bit >> 3;
    const code = ((stream[at] | (stream[at + 1] << 8) | (stream[at + 2] << 16)) >> (bit & 7)) & ((1 << width) - 1);
    bit += width;
    if (code === clear + 1) break;
    if (code === clear) {
      [width, next, previous] = [depth + 1, clear + 2, 0];
      continue;
    }
    if (previous > 0 && next < MOST_CODES) {
      lengths[next++] = previous + 1;
      if (next >= 1 << width && width < 12) width++;
    }
    if (code >= next) return Number.NaN;
    previous = lengths[code];
    pixels += previous;
  }
  return pixels;
}
