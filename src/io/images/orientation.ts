import type { Picture } from "./picture.js";
import { readDirectory } from "./tiff-directory.js";

const ORIENTATION_TAG = 0x0112;

/** Cameras store pixels as the sensor lay, and say in Exif, from 1 to 8, how a viewer turns them. */
export function upright(stored: Picture, exif: Uint8Array | undefined): Picture {
  const [code = 1] = exif === undefined ? [] : readDirectory(exif).numbers(ORIENTATION_TAG);
  if (code < 2 || code > 8) return stored;
  const [swap, flipX, flipY] = [code > 4, [2, 3, 7, 8].includes(code), [3, 4, 6, 7].includes(code)];
  const [width, height] = swap ? [stored.height, stored.width] : [stored.width, stored.height];
  const [grey, colour] = [new Float64Array(width * height), stored.colour?.slice()];
  for (let y = 0; y < stored.height; y++) {
    for (let x = 0; x < stored.width; x++) {
      const across = flipX ? stored.width - 1 - x : x;
      const down = flipY ? stored.height - 1 - y : y;
      const [from, to] = [y * stored.width + x, swap ? across * width + down : down * width + across];
      grey[to] = stored.grey[from];
      for (let own = 0; colour && own < 3; own++)
        colour[3 * to + own] = (stored.colour as Float64Array)[3 * from + own];
    }
  }
  return { width, height, grey, colour };
}
