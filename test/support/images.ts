import { encode } from "fast-png";
import jpeg from "jpeg-js";
import { GifWriter } from "omggif";

export const png = (width, height, samples, more = {}) =>
  encode({ width, height, data: Uint8Array.from(samples), channels: 1, ...more });

export const rgba = (levels) => Uint8Array.from(levels.flatMap((level) => [level, level, level, 255]));

export const jpg = (width, height, levels) =>
  new Uint8Array(jpeg.encode({ width, height, data: rgba(levels) }, 100).data);

export function gif(width, height, levels) {
  const bytes = new Uint8Array(2000);
  const writer = new GifWriter(bytes, width, height, { palette: Array.from({ length: 256 }, (_, at) => at * 0x10101) });
  writer.addFrame(0, 0, width, height, levels);
  return bytes.slice(0, writer.end());
}
