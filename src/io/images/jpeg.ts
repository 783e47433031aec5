import jpeg from "jpeg-js";
import { MOST_PIXELS, unsupported } from "../refusals.js";
import { signature } from "../source.js";
import { upright } from "./orientation.js";
import { checkPixels, type Picture, toPicture } from "./picture.js";

/** A block of 64 pixels takes at least one bit. */
const PIXELS_A_BYTE = 512;
const [APP0, APP1, APP14, START_OF_SCAN] = [0xe0, 0xe1, 0xee, 0xda];

interface Segment {
  readonly marker: number;
  readonly body: Uint8Array;
}

export function decodeJpeg(bytes: Uint8Array): Picture {
  const segments = segmentsOf(bytes);
  const tagged = (wanted: number, tag: string): Uint8Array | undefined =>
    segments.find(({ marker, body }) => marker === wanted && signature(body).startsWith(tag))?.body;
  // Markers C0 to CF start a frame, but for three that define tables or are reserved.
  const frame = segments.find(({ marker }) => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker));
  const variant = frame && variantOf(frame);
  if (variant)
    throw unsupported(`The JPEG is ${variant}, which is not read. Convert it to PNG, or to an ordinary JPEG.`);

  // Three channels are luminance and chroma, unless Adobe's segment or their own names say that they are RGB.
  const adobe = tagged(APP14, "Adobe");
  const channelNames = String.fromCharCode(...[6, 9, 12].map((at) => frame?.body[at] ?? 0));
  const isRgb = frame?.body[5] === 3 && !tagged(APP0, "JFIF") && (adobe ? adobe[11] === 0 : channelNames === "RGB");
  const image = jpeg.decode(bytes, {
    useTArray: true,
    formatAsRGBA: false,
    colorTransform: isRgb ? false : undefined,
    maxResolutionInMP: Math.min(MOST_PIXELS, PIXELS_A_BYTE * bytes.length) / 1e6,
    maxMemoryUsageInMB: 1536,
  });
  checkPixels(image);
  return upright(toPicture(image, image.data, 3, 255), tagged(APP1, "Exif\0")?.subarray(6));
}

/** What jpeg-js would decode wrongly, or take for damage. */
function variantOf({ marker, body: [precision] }: Segment): string | undefined {
  if ((marker & 3) === 3) return "lossless";
  if (marker & 8) return "arithmetic-coded";
  if (marker & 4) return "hierarchical";
  return precision === 8 ? undefined : `${precision}-bit`;
}

/** The segments before the pixels. */
function segmentsOf(bytes: Uint8Array): Segment[] {
  const segments: Segment[] = [];
  for (let at = 2; bytes[at] === 0xff && bytes[at + 1] !== START_OF_SCAN; ) {
    const end = at + 2 + 256 * bytes[at + 2] + bytes[at + 3];
    if (bytes[at + 1] === 0xff) at++;
    else {
      segments.push({ marker: bytes[at + 1], body: bytes.subarray(at + 4, end) });
      at = end;
    }
  }
  return segments;
}
