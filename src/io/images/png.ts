import { convertIndexedToRgb, type DecodedPng, decode } from "fast-png";
import { Unzlib } from "fflate";
import { EvofeatError } from "../../data/errors.js";
import { badFile } from "../refusals.js";
import { joined, pieces, signature } from "../source.js";
import { upright } from "./orientation.js";
import { checkPixels, type Picture, toPicture } from "./picture.js";

const PIXEL_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];

export function decodePng(bytes: Uint8Array): Picture {
  const { pixels, exif } = checkedChunks(bytes);
  return upright(pictureOf(decode(pixels, { checkCrc: true })), exif);
}

function pictureOf(png: DecodedPng): Picture {
  if (png.palette && png.channels === 1) return toPicture(png, convertIndexedToRgb(png), png.palette[0].length, 255);
  const samples = png.depth < 8 ? unpackBits(png) : png.data;
  const picture = toPicture(png, samples, png.channels, (1 << png.depth) - 1);
  const { transparency: key, channels } = png;
  if (key?.length === channels) {
    for (let pixel = 0; pixel < picture.grey.length; pixel++) {
      if (key.every((sample, at) => samples[pixel * channels + at] === sample)) {
        picture.grey[pixel] = 255;
        picture.colour?.fill(255, 3 * pixel, 3 * pixel + 3);
      }
    }
  }
  return picture;
}

/** The chunks that make the pixels, once they are known to unpack to the header's size: fast-png sets no limit. */
function checkedChunks(bytes: Uint8Array): { pixels: Uint8Array; exif?: Uint8Array } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const size = { width: view.getUint32(16), height: view.getUint32(20) };
  const [depth, channels, interlaced] = [view.getUint8(24), CHANNELS[view.getUint8(25)] ?? 0, view.getUint8(28)];
  checkPixels(size);
  if (interlaced && depth < 8) {
    throw new EvofeatError(
      "UNSUPPORTED",
      `The PNG is interlaced at ${depth} bits a pixel. Save it without interlacing.`,
    );
  }
  const least = size.height * (1 + Math.ceil((size.width * channels * Math.min(depth, 16)) / 8));
  const mismatch = (): Error =>
    badFile(`The PNG's data does not fit its ${size.width}x${size.height} header. Save it again.`);
  let unpacked = 0;
  const stream = new Unzlib((chunk) => {
    unpacked += chunk.length;
    // Interlacing adds under one filter byte a line.
    if (unpacked > least + size.height + 1024) throw mismatch();
  });
  const kept = [bytes.subarray(0, 8)];
  let exif: Uint8Array | undefined;
  for (let at = 8, type = ""; type !== "IEND"; ) {
    const end = at + 12 + view.getUint32(at);
    type = signature(bytes, at + 4, 4);
    if ((type === "IHDR") !== (at === 8)) throw mismatch();
    if (PIXEL_CHUNKS.includes(type)) kept.push(bytes.subarray(at, end));
    if (type === "eXIf") exif = bytes.subarray(at + 8 + (signature(bytes, at + 8, 4) === "Exif" ? 6 : 0), end - 4);
    if (type === "IDAT") for (const piece of pieces(bytes.subarray(at + 8, end - 4), 1 << 13)) stream.push(piece);
    at = end;
  }
  stream.push(new Uint8Array(0), true);
  if (unpacked < least) throw mismatch();
  return { pixels: joined(kept), exif };
}

function unpackBits({ width, height, depth, data }: DecodedPng): Uint8Array {
  const samples = new Uint8Array(width * height);
  const lineBytes = Math.ceil((width * depth) / 8);
  for (let y = 0; y < height; y++) {
    for (let x = 0, bit = 0; x < width; x++, bit += depth) {
      samples[y * width + x] = (data[y * lineBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
    }
  }
  return samples;
}
