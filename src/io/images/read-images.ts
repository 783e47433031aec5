import { type Dense, zeros } from "../../data/dense.js";
import { counted, show } from "../../data/errors.js";
import { pictureShape, shapeOptions } from "../../data/shape.js";
import { belowSharedFolder, type Entry, isHidden, notePassedOver, refuseTableOptions } from "../folder/files.js";
import { IMAGE_EXTENSION, pathLabels } from "../folder/path-labels.js";
import type { Settings, Table } from "../read-log.js";
import { badFile, checkShape, option, within } from "../refusals.js";
import { bytesOf } from "../source.js";
import { listed } from "../table/names.js";
import { decodeImage, isImage } from "./decode-image.js";
import { hasColour, type Sides, toRow } from "./picture.js";

/** A file named as an image counts as one even if it is not, so that no example goes missing unseen. */
export function imagesAmong(entries: readonly Entry[]): Entry[] {
  return entries.filter(
    ({ source, path }) => !isHidden(path) && (IMAGE_EXTENSION.test(path) || isImage(bytesOf(source, 16))),
  );
}

/** Makes one row of levels from each image, in colour unless all are grey. */
export function readImages(entries: readonly Entry[], options: Settings): Table {
  refuseTableOptions("images", options);
  const images = imagesAmong(entries);
  if (images.length === 0) {
    throw badFile(
      `There is no PGM, PNG, JPEG, GIF or TIFF image, and no spectrum, among ${counted(entries.length, "file")}. To read a table, name its file.`,
    );
  }
  const ids = belowSharedFolder(images.map(({ path }) => path));
  const labels = pathLabels(ids, options.labelsElsewhere ? false : options.label);

  const decode = (row: number): ReturnType<typeof decodeImage> =>
    within(ids[row], () => decodeImage(bytesOf(images[row].source)));
  const { width, height } = options.size ?? decode(0);
  const facts = options.size ? "At that size" : `Without a smaller size from ${option("size")}`;
  const roomFor = (channels: 1 | 3): Dense => {
    const columns = width * height * channels;
    within(
      channels === 3 ? `${facts}, and without ${option("grey")}` : facts,
      () => checkShape(images.length, columns),
      "size",
    );
    return zeros(images.length, columns);
  };
  const settled = settledChannels(options, width * height);
  let channels = settled ?? 1;
  let X = roomFor(channels);
  const [stacks, thinned]: string[][] = [[], []];
  for (let row = 0; row < images.length; row++) {
    const picture = decode(row);
    if (options.size === undefined && (picture.width !== width || picture.height !== height)) {
      throw badFile(
        `${show(ids[row])} is ${showSize(picture)}, but ${show(ids[0])} is ${showSize({ width, height })}. ` +
          `Scale all to one size with ${option("size")}, such as 64x64.`,
        "size",
      );
    }
    if (picture.hasMorePages) stacks.push(ids[row]);
    if (picture.hasMoreChannels) thinned.push(ids[row]);
    if (settled === undefined && channels === 1 && hasColour(picture)) {
      // The rows so far were grey.
      const { values: grey } = X;
      [channels, X] = [3, roomFor(3)];
      for (let at = 0; at < row * X.columns; at++) X.values[at] = grey[Math.floor(at / 3)];
    }
    X.values.set(toRow(picture, { width, height, channels }), row * X.columns);
  }
  if (stacks.length > 0)
    options.log.note(`Only the first page of ${listed(stacks, 3)} was read. To read all, save each page as a file.`);
  if (thinned.length > 0)
    options.log.note(
      `A channel of ${listed(thinned, 3)} is neither a colour nor transparency, and was not read. To read it, save it as a file of its own.`,
    );
  notePassedOver(entries, images, options);
  return {
    format: "images",
    X,
    ...labels,
    ids,
    ...shapeOptions(pictureShape({ width, height, channels })),
    missing: 0,
  };
}

/** As the options say, or as the training rows had. Undefined leaves it to the pictures. */
function settledChannels({ grey, size, like }: Settings, pixels: number): 1 | 3 | undefined {
  if (like?.features !== undefined) return like.features === 3 * pixels ? 3 : 1;
  return grey ? 1 : size?.channels;
}

function showSize({ width, height }: Sides): string {
  return `${width}x${height}`;
}
