import { decode } from "tiff";
import { badFile, unsupported } from "../refusals.js";
import { signature } from "../source.js";
import { upright } from "./orientation.js";
import { checkPixels, luminance, type Picture, toPicture } from "./picture.js";
import { COMPRESSIONS, damagedTiff, unpackedBlock } from "./tiff-blocks.js";
import { type Directory, readDirectory, writeTiff } from "./tiff-directory.js";

const TAG = {
  width: 256,
  height: 257,
  bits: 258,
  compression: 259,
  colours: 262,
  fillOrder: 266,
  description: 270,
  stripOffsets: 273,
  channels: 277,
  stripRows: 278,
  stripBytes: 279,
  planar: 284,
  predictor: 317,
  palette: 320,
  tileWidth: 322,
  tileRows: 323,
  tileOffsets: 324,
  tileBytes: 325,
  extraSamples: 338,
  sampleFormat: 339,
} as const;
const [WHITE_IS_ZERO, BLACK_IS_ZERO, RGB, PALETTE] = [0, 1, 2, 3];
const [UNSIGNED, SIGNED, FLOAT] = [1, 2, 3];
const PREMULTIPLIED = 1;

type Layout = Record<
  "width" | "height" | "bits" | "compression" | "colours" | "channels" | "predictor" | "sampleFormat",
  number
>;

/** The first page. Whole numbers are scaled to 0 to 255, and floating-point levels stay as they are. */
export function decodeTiff(bytes: Uint8Array): Picture {
  const directory = readDirectory(bytes);
  const layout = layoutOf(directory);
  const { bits, colours, channels, sampleFormat } = layout;
  const samples = samplesOf(bytes, directory, layout);
  const top = sampleFormat === FLOAT ? 255 : 2 ** bits - 1;
  const [extra = 0] = directory.numbers(TAG.extraSamples);
  const own = colours === RGB ? 3 : 1;
  const hasAlpha = channels > own && (extra > 0 || directory.numbers(TAG.extraSamples).length === 0);
  const palette = colours === PALETTE ? paletteLevels(directory, top) : undefined;

  const count = layout.width * layout.height;
  const colour = own === 3 || palette ? new Float64Array(3 * count) : undefined;
  const picture = { width: layout.width, height: layout.height, grey: new Float64Array(count), colour };
  for (let pixel = 0, at = 0; pixel < picture.grey.length; pixel++, at += channels) {
    const stored = (255 * (own === 3 ? luminance(samples, at) : samples[at])) / top;
    const level = palette?.grey[samples[at]] ?? (colours === WHITE_IS_ZERO ? 255 - stored : stored);
    const alpha = hasAlpha ? samples[at + own] / (sampleFormat === FLOAT ? 1 : top) : 1;
    const [shown, white] = [extra === PREMULTIPLIED ? 1 : alpha, 255 * (1 - alpha)];
    picture.grey[pixel] = level * shown + white;
    for (let part = 0; colour && part < 3; part++) {
      colour[3 * pixel + part] =
        (palette?.colour?.[3 * samples[at] + part] ?? (255 * samples[at + part]) / top) * shown + white;
    }
  }
  if (!picture.grey.every(Number.isFinite))
    throw badFile("The TIFF has levels that are not finite. Replace them with numbers.");
  return {
    ...upright(picture, bytes),
    hasMorePages: directory.hasNext || isStack(directory),
    hasMoreChannels: channels > own && !hasAlpha,
  };
}

/** ImageJ and tifffile may write a stack behind one directory, and say so only in its description. */
function isStack({ numbers }: Directory): boolean {
  const description = signature(Uint8Array.from(numbers(TAG.description)), 0, 1024);
  return Number(/^images=(\d+)/m.exec(description)?.[1]) > 1 || /"truncated": true/.test(description);
}

function layoutOf(directory: Directory): Layout {
  const one = (name: keyof typeof TAG, usual: number = 1): number => directory.numbers(TAG[name])[0] ?? usual;
  const layout = {
    width: one("width", 0),
    height: one("height", 0),
    bits: one("bits"),
    compression: one("compression"),
    colours: one("colours", BLACK_IS_ZERO),
    channels: one("channels"),
    predictor: one("predictor"),
    sampleFormat: one("sampleFormat", UNSIGNED),
  };
  const { bits, compression, colours, channels, predictor, sampleFormat } = layout;
  checkPixels(layout);
  const own = colours === RGB ? 3 : 1;
  if (channels < own) throw damagedTiff();
  const depths = sampleFormat === FLOAT ? [32, 64] : sampleFormat === SIGNED ? [8, 16] : [1, 8, 16];
  const variant = [
    COMPRESSIONS[compression] === undefined &&
      `${compression < 5 ? "fax" : compression < 8 ? "JPEG" : `type ${compression}`} compression`,
    colours > PALETTE && "colours that are not grey or RGB",
    channels > own + 1 && `${channels} channels`,
    !depths.includes(bits) && `${bits}-bit samples of this kind`,
    (predictor > 2 || (predictor === 2 && bits !== 8 && bits !== 16)) && "a floating-point predictor",
    one("fillOrder") !== 1 && "reversed bits",
  ].find(Boolean);
  if (variant)
    throw unsupported(`The TIFF has ${variant}, which is not read. Convert it to PNG, as with magick in.tif out.png.`);
  return layout;
}

/**
 * All the samples, pixel after pixel. The tiff package decodes each strip or tile as a picture by itself: of a whole
 * file, it would misplace separate planes and coloured tiles, and it sets no limit on what a block unpacks to.
 */
function samplesOf(bytes: Uint8Array, directory: Directory, layout: Layout): Float32Array | Float64Array {
  const { width, height, bits, channels, compression, predictor, sampleFormat } = layout;
  const { numbers, little } = directory;
  const isTiled = numbers(TAG.tileOffsets).length > 0;
  const [offsets, lengths] = isTiled
    ? [numbers(TAG.tileOffsets), numbers(TAG.tileBytes)]
    : [numbers(TAG.stripOffsets), numbers(TAG.stripBytes)];
  const [blockWidth = width] = isTiled ? numbers(TAG.tileWidth) : [];
  const blockRows = isTiled ? numbers(TAG.tileRows)[0] : Math.min(height, numbers(TAG.stripRows)[0] || height);
  const planes = numbers(TAG.planar)[0] === 2 ? channels : 1;
  const [across, down, depth] = [Math.ceil(width / blockWidth), Math.ceil(height / blockRows), channels / planes];
  if (offsets.length !== planes * across * down) throw damagedTiff();
  checkPixels(
    { width: across * blockWidth, height: isTiled ? down * blockRows : height },
    (8 * COMPRESSIONS[compression] * bytes.length) / (bits * channels),
  );

  const samples = new (bits === 64 ? Float64Array : Float32Array)(width * height * channels);
  for (const [block, offset] of offsets.entries()) {
    const [plane, left, top] = [
      Math.floor(block / (across * down)),
      (block % across) * blockWidth,
      (Math.floor(block / across) % down) * blockRows,
    ];
    const rows = Math.min(blockRows, height - top);
    const lineBytes = Math.ceil((blockWidth * depth * bits) / 8);
    const packed = bytes.subarray(offset, offset + (lengths[block] ?? bytes.length));
    const strip = unpackedBlock(packed, compression, rows * lineBytes, blockRows * lineBytes);
    const tags = {
      width: blockWidth,
      height: rows,
      bits,
      compression: strip.compression,
      colours: BLACK_IS_ZERO,
      channels: depth,
      predictor,
      sampleFormat,
    };
    const file = writeTiff(
      Object.entries(tags).map(([name, value]) => [TAG[name as keyof Layout], value]),
      strip.bytes,
      little,
    );
    const [{ data }] = decode(file);
    // Flipping the sign bit puts the most negative level at 0.
    const flip = sampleFormat === SIGNED ? 2 ** (bits - 1) : 0;
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < Math.min(blockWidth, width - left); x++) {
        for (let channel = 0; channel < depth; channel++) {
          const value = data[(y * blockWidth + x) * depth + channel];
          samples[((top + y) * width + left + x) * channels + plane + channel] = flip ? value ^ flip : value;
        }
      }
    }
  }
  return samples;
}

/** The palette lists all its reds, then its greens, then its blues, in 16 bits. */
function paletteLevels(directory: Directory, top: number): Picture {
  const colours = directory.numbers(TAG.palette);
  if (colours.length !== 3 * (top + 1)) throw damagedTiff();
  const interleaved = colours.map((_, at) => colours[(at % 3) * (top + 1) + Math.floor(at / 3)]);
  return toPicture({ width: top + 1, height: 1 }, interleaved, 3, 65535);
}
