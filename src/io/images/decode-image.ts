import { knownFormat } from "../conversions.js";
import { badFile, decoding } from "../refusals.js";
import { signature } from "../source.js";
import { decodeGif } from "./gif.js";
import { decodeJpeg } from "./jpeg.js";
import { decodePgm } from "./pgm.js";
import type { Picture } from "./picture.js";
import { decodePng } from "./png.js";
import { decodeTiff } from "./tiff.js";

interface Format {
  readonly name: string;
  starts(head: string): boolean;
  decode(bytes: Uint8Array): Picture;
}

const FORMATS: readonly Format[] = [
  // A table may start with a sample named P2 too, but goes on after a tab or with a fraction.
  { name: "PGM", starts: (head) => /^P[2356]([ \t]*[\r\n]\s*[#\d]| +#| +\d+\s+\d+\s)/.test(head), decode: decodePgm },
  { name: "PNG", starts: (head) => head.startsWith("\x89PNG"), decode: decodePng },
  { name: "JPEG", starts: (head) => head.startsWith("\xff\xd8\xff"), decode: decodeJpeg },
  { name: "GIF", starts: (head) => /^GIF8[79]a/.test(head), decode: decodeGif },
  { name: "TIFF", starts: (head) => head.startsWith("II*\0") || head.startsWith("MM\0*"), decode: decodeTiff },
];

export function isImage(bytes: Uint8Array): boolean {
  return formatOf(bytes) !== undefined;
}

export function decodeImage(bytes: Uint8Array): Picture {
  const format = formatOf(bytes);
  if (format === undefined) {
    const { kind, advice = "Convert it to PNG, or remove it" } = knownFormat(bytes) ?? {};
    throw badFile(`This is not a PGM, PNG, JPEG or GIF image, nor a TIFF${kind ? `: it is ${kind}` : ""}. ${advice}.`);
  }
  return decoding(format.name, () => format.decode(bytes));
}

function formatOf(bytes: Uint8Array): Format | undefined {
  const head = signature(bytes);
  return FORMATS.find((format) => format.starts(head));
}
