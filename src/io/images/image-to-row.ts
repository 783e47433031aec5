import { EvofeatError } from "../../data/errors.js";
import { checkOptions, pictureSize } from "../../data/options.js";
import type { ImageSize } from "../dataset.js";
import { checkShape } from "../refusals.js";
import { type Sides, toPicture, toRow } from "./picture.js";

/** Turns an ImageData, such as a camera frame, into the row that the image readers would make of it. It is grey unless `size.channels` is 3. */
export function imageToRow(
  image: Sides & { readonly data: ArrayLike<number> },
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
  return toRow(toPicture(image, image.data, channels, 255), size ?? { width: image.width, height: image.height });
}
