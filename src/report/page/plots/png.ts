import type { Picture } from "../../../findings/findings.js";
import { fromBase64 } from "../../../saved/base64.js";
import { element } from "../element.js";

/** A picture as a data address. `colourOf` gives the red, green and blue of a grey level. */
export function toPng(
  { width, height, levels }: Picture,
  colourOf: (level: number) => readonly number[] = (level) => [level, level, level],
): string {
  const palette = Array.from({ length: 256 }, (_, level) => Uint8ClampedArray.of(...colourOf(level), 255));
  const image = new ImageData(width, height);
  const bytes = fromBase64(levels);
  for (let at = 0; at < width * height; at++) {
    image.data.set(
      bytes.length > width * height ? [...bytes.subarray(3 * at, 3 * at + 3), 255] : palette[bytes[at]],
      4 * at,
    );
  }
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}
