import jpeg from "jpeg-js";
import { MOST_PIXELS } from "../refusals.js";
import { signature } from "../source.js";
import { checkPixels, type Picture, toGrey } from "./picture.js";

/** A block of 64 pixels takes at least one bit. */
const PIXELS_A_BYTE = 512;
const ORIENTATION_TAG = 0x0112;

export function decodeJpeg(bytes: Uint8Array): Picture {
  const maxResolutionInMP = Math.min(MOST_PIXELS, PIXELS_A_BYTE * bytes.length) / 1e6;
  const image = jpeg.decode(bytes, {
    useTArray: true,
    formatAsRGBA: false,
    maxResolutionInMP,
    maxMemoryUsageInMB: 1536,
  });
  checkPixels(image);
  return upright(toGrey(image, image.data, 3, 255), orientation((image as { exifBuffer?: Uint8Array }).exifBuffer));
}

/** Cameras store pixels as the sensor lay, and say in Exif, from 1 to 8, how a viewer turns them. */
function orientation(exif: Uint8Array | undefined): number {
  // jpeg-js leaves one byte of padding before the TIFF header.
  if (exif === undefined || exif.length < 9) return 1;
  const view = new DataView(exif.buffer, exif.byteOffset + 1, exif.length - 1);
  const little = signature(exif, 1, 2) === "II";
  const directory = view.getUint32(4, little);
  if (directory + 2 > view.byteLength) return 1;
  const end = Math.min(view.byteLength, directory + 2 + 12 * view.getUint16(directory, little));
  for (let at = directory + 2; at + 12 <= end; at += 12) {
    if (view.getUint16(at, little) === ORIENTATION_TAG) return view.getUint16(at + 8, little);
  }
  return 1;
}

function upright(stored: Picture, code: number): Picture {
  if (code < 2 || code > 8) return stored;
  const [swap, flipX, flipY] = [code > 4, [2, 3, 7, 8].includes(code), [3, 4, 6, 7].includes(code)];
  const [width, height] = swap ? [stored.height, stored.width] : [stored.width, stored.height];
  const grey = new Float64Array(width * height);
  for (let y = 0; y < stored.height; y++) {
    for (let x = 0; x < stored.width; x++) {
      const across = flipX ? stored.width - 1 - x : x;
      const down = flipY ? stored.height - 1 - y : y;
      grey[swap ? across * width + down : down * width + across] = stored.grey[y * stored.width + x];
    }
  }
  return { width, height, grey };
}
