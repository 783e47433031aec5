import type { ImageSize } from "../dataset.js";
import { badFile, MOST_PIXELS, tooLarge } from "../refusals.js";

export type Sides = Pick<ImageSize, "width" | "height">;

/** Levels from 0 to 255, line after line from the top. */
export interface Picture extends Sides {
  readonly grey: Float64Array;
  /** Red, green and blue side by side in each pixel. Absent where the file holds only grey. */
  readonly colour?: Float64Array;
  /** Whether its file holds further pages, which were not read. */
  readonly hasMorePages?: boolean;
  /** Likewise a channel that is neither a colour nor transparency. */
  readonly hasMoreChannels?: boolean;
}

/** Checks a header's claim before anything is allocated. `room` is the most pixels that the file's bytes could hold. */
export function checkPixels({ width, height }: Sides, room: number = Infinity): void {
  if (width * height > MOST_PIXELS) {
    throw tooLarge(`The image is ${width}x${height}, and the limit is ${MOST_PIXELS} pixels. Scale it down.`);
  }
  if (!(width * height > 0 && width * height <= room)) {
    throw badFile(`The image claims ${width}x${height} pixels, but does not hold them. Copy or save it again.`);
  }
}

/** A picture from samples of 1 to 4 channels (grey or RGB, then perhaps alpha) that run from 0 to `top`.
 * What is transparent shows white.
 */
export function toPicture(
  { width, height }: Sides,
  samples: ArrayLike<number>,
  channels: number,
  top: number,
): Picture {
  const grey = new Float64Array(width * height);
  const colour = channels < 3 ? undefined : new Float64Array(3 * grey.length);
  for (let pixel = 0, at = 0; pixel < grey.length; pixel++, at += channels) {
    const level = channels < 3 ? samples[at] : luminance(samples, at);
    const alpha = channels % 2 === 0 ? samples[at + channels - 1] / top : 1;
    grey[pixel] = ((level * 255) / top) * alpha + 255 * (1 - alpha);
    for (let own = 0; colour && own < 3; own++)
      colour[3 * pixel + own] = ((samples[at + own] * 255) / top) * alpha + 255 * (1 - alpha);
  }
  return { width, height, grey, colour };
}

/** Compression leaves a grey photograph this many levels between its channels. */
const GREY_TOLERANCE = 3;

export function hasColour({ colour = new Float64Array(0) }: Picture): boolean {
  for (let at = 0; at < colour.length; at += 3) {
    if (Math.max(Math.abs(colour[at] - colour[at + 1]), Math.abs(colour[at + 2] - colour[at + 1])) > GREY_TOLERANCE)
      return true;
  }
  return false;
}

/** A row of the given size, in grey or in colour. */
export function toRow(picture: Picture, size: ImageSize): Float64Array {
  const { grey, colour } = picture;
  if (size.channels !== 3) return resize(picture, size);
  const planes = colour
    ? [0, 1, 2].map((own) => resize({ ...picture, grey: grey.map((_, pixel) => colour[3 * pixel + own]) }, size))
    : [resize(picture, size)];
  return new Float64Array(3 * planes[0].length).map((_, at) => planes[at % planes.length][Math.floor(at / 3)]);
}

/** The grey level of the red, green and blue that start at a place, with the weights of ITU-R BT.601. */
export function luminance(samples: ArrayLike<number>, at: number): number {
  return (299 * samples[at] + 587 * samples[at + 1] + 114 * samples[at + 2]) / 1000;
}

/** Each new pixel is the mean of the area that it covers, so that shrinking does not alias. */
function resize(picture: Picture, { width, height }: Sides): Float64Array {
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
