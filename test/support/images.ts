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

/** A little-endian TIFF of 8 bits. `blocks` are its strips, or its tiles where `tags` give their size. */
export function tif(width, height, blocks, tags = {}) {
  const [offsets, lengths] = tags[322] ? [324, 325] : [273, 279];
  const starts = blocks.map((_, at) => 8 + blocks.slice(0, at).reduce((sum, block) => sum + block.length, 0));
  const all = {
    256: width,
    257: height,
    258: 8,
    262: 1,
    [offsets]: starts,
    [lengths]: blocks.map(({ length }) => length),
    ...tags,
  };
  const data = Buffer.concat(blocks.map((block) => Uint8Array.from(block)));
  const entries = Object.entries(all).map(([tag, value]) => [Number(tag), [value].flat()]);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  let spare = 8 + data.length + 6 + 12 * entries.length;
  const lists = [];
  const directory = entries.map(([tag, values]) => {
    if (values.length === 1) return words(tag + (4 << 16), 1, values[0]);
    lists.push(words(...values));
    spare += 4 * values.length;
    return words(tag + (4 << 16), values.length, spare - 4 * values.length);
  });
  const head = [Buffer.from("II*\0"), words(8 + data.length), data, Uint8Array.of(entries.length, 0)];
  return new Uint8Array(Buffer.concat([...head, ...directory, words(0), ...lists]));
}
