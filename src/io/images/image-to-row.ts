import { EvofeatError } from "../../data/errors.js";
import { checkOptions, pictureSize } from "../../data/options.js";
import type { ImageSize } from "../dataset.js";
import { checkShape } from "../refusals.js";
import { type Sides, toPicture, toRow } from "./picture.js";

/** Turns an ImageData, such as a camera frame, into the row that the image readers would make of it. It is grey unless `size.channels` is 3. */
export function imageToRow(
  image: Sides & { readonly data: ArrayLike<number>; readonly pixelFormat?: string },
  options?: { size?: ImageSize },
): Float64Array {
  const { size } = checkOptions("imageToRow", options, { size: pictureSize });
  const channels = pictureSize.accepts({ width: image?.width, height: image?.height })
    ? image.data?.length / (image.width * image.height)
    : 0;
  if (![1, 2, 3, 4].includes(channels)) {
    throw new EvofeatError(
      "INVALID_DATA",
      "The image is not { width, height, data } with 1 to 4 bytes a pixel. Pass what a canvas's getImageData returns.",
    );
  }
  if (size) checkShape(1, size.width * size.height * (size.channels ?? 1));
  // Floats run from 0 to 1, and in a wide gamut or range beyond. Under 255, their alpha would leave nothing to see.
  const { data, pixelFormat = "" } = image;
  const areFractions =
    /float/.test(pixelFormat) ||
    (channels === 4 &&
      /^\[object Float/.test(Object.prototype.toString.call(data)) &&
      (data as Float32Array).every((value, at) => at % 4 < 3 || value <= 1));
  const levels = areFractions ? Float64Array.from(data, (value) => 255 * Math.min(1, Math.max(0, value))) : data;
  return toRow(toPicture(image, levels, channels, 255), size ?? { width: image.width, height: image.height });
}
