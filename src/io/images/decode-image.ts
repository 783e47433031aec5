import { GifReader } from "omggif";
import { badFile, decoding } from "../refusals.js";
import { signature } from "../source.js";
import { decodeJpeg } from "./jpeg.js";
import { decodePgm } from "./pgm.js";
import { checkPixels, type Picture, toGrey } from "./picture.js";
import { decodePng } from "./png.js";

interface Format {
  readonly name: string;
  starts(head: string): boolean;
  decode(bytes: Uint8Array): Picture;
}

/** One 12-bit LZW code stands for at most 4096 pixels. */
const GIF_PIXELS_A_BYTE = 2731;

const FORMATS: readonly Format[] = [
  // A table may start with a sample named P2 too, but goes on after a tab or with a fraction.
  { name: "PGM", starts: (head) => /^P[2356]([ \t]*[\r\n]\s*[#\d]| +#| +\d+\s+\d+\s)/.test(head), decode: decodePgm },
  { name: "PNG", starts: (head) => head.startsWith("\x89PNG"), decode: decodePng },
  { name: "JPEG", starts: (head) => head.startsWith("\xff\xd8\xff"), decode: decodeJpeg },
  { name: "GIF", starts: (head) => /^GIF8[79]a/.test(head), decode: decodeGif },
];

export function isImage(bytes: Uint8Array): boolean {
  return formatOf(bytes) !== undefined;
}

export function decodeImage(bytes: Uint8Array): Picture {
  const format = formatOf(bytes);
  if (format === undefined)
    throw badFile("This is not a PGM, PNG, JPEG or GIF image. Convert it to PNG, or remove it.");
  return decoding(format.name, () => format.decode(bytes));
}

function formatOf(bytes: Uint8Array): Format | undefined {
  const head = signature(bytes);
  return FORMATS.find((format) => format.starts(head));
}

/** The first frame. */
function decodeGif(bytes: Uint8Array): Picture {
  const gif = new GifReader(bytes);
  checkPixels(gif, GIF_PIXELS_A_BYTE * bytes.length);
  checkPixels(gif.frameInfo(0), gif.width * gif.height);
  const rgba = new Uint8Array(4 * gif.width * gif.height);
  gif.decodeAndBlitFrameRGBA(0, rgba);
  return toGrey(gif, rgba, 4, 255);
}
