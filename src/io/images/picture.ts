import type { ImageSize } from "../dataset.js";
import { badFile, MOST_PIXELS, tooLarge } from "../refusals.js";

/** Grey levels from 0 to 255, line after line from the top. */
export interface Picture extends ImageSize {
  readonly grey: Float64Array;
  /** Whether its file holds further pages, which were not read. */
  readonly hasMorePages?: boolean;
}

/** Checks a header's claim before anything is allocated. `room` is the most pixels that the file's bytes could hold. */
export function checkPixels({ width, height }: ImageSize, room: number = Infinity): void {
  if (width * height > MOST_PIXELS) {
    throw tooLarge(`The image is ${width}x${height}, and the limit is ${MOST_PIXELS} pixels. Scale it down.`);
  }
  if (!(width * height > 0 && width * height <= room)) {
    throw badFile(`The image claims ${width}x${height} pixels, but does not hold them. Copy or save it again.`);
  }
}

/**
 * Grey from samples of 1 to 4 channels (grey or RGB, then perhaps alpha) that run from 0 to `top`.
 * What is transparent shows white.
 */
export function toGrey(
  { width, height }: ImageSize,
  samples: ArrayLike<number>,
  channels: number,
  top: number,
): Picture {
  const grey = new Float64Array(width * height);
  for (let pixel = 0, at = 0; pixel < grey.length; pixel++, at += channels) {
    const level = channels < 3 ? samples[at] : luminance(samples, at);
    const alpha = channels % 2 === 0 ? samples[at + channels - 1] / top : 1;
    grey[pixel] = ((level * 255) / top) * alpha + 255 * (1 - alpha);
  }
  return { width, height, grey };
}

/** The grey level of the red, green and blue that start at a place, with the weights of ITU-R BT.601. */
export function luminance(samples: ArrayLike<number>, at: number): number {
  return (299 * samples[at] + 587 * samples[at + 1] + 114 * samples[at + 2]) / 1000;
}

/** Each new pixel is the mean of the area that it covers, so that shrinking does not alias. */
export function resize(picture: Picture, { width, height }: ImageSize): Float64Array {
  if (picture.width === width && picture.height === height) return picture.grey;
  const across = (grey: Float64Array): Float64Array => scaleAndTurn(grey, picture.width, width);
  return scaleAndTurn(across(picture.grey), picture.height, height);
}

/** Scales lines of `from` pixels to `to`, and writes them as columns: twice over, that scales both ways. */
function scaleAndTurn(grey: Float64Array, from: number, to: number): Float64Array {
  const lines = grey.length / from;
  checkPixels({ width: to, height: lines });
  const result = new Float64Array(lines * to);
  for (let line = 0; line < lines; line++) {
    for (let x = 0; x < to; x++) {
      // In units of 1/to of an old pixel, every edge is a whole number.
      const [left, right] = [x * from, (x + 1) * from];
      let sum = 0;
      for (let old = Math.floor(left / to); old * to < right; old++) {
        sum += grey[line * from + old] * (Math.min(right, (old + 1) * to) - Math.max(left, old * to));
      }
      result[x * lines + line] = sum / from;
    }
  }
  return result;
}
