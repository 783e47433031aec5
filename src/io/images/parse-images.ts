import { type Dense, zeros } from "../../data/dense.js";
import { counted, show } from "../../data/errors.js";
import { compareLabels } from "../../data/labels.js";
import { checkOptions } from "../../data/options.js";
import { pictureShape, shapeOptions } from "../../data/shape.js";
import { assemble } from "../assemble.js";
import { type Dataset, type ReadOptions, readRules } from "../dataset.js";
import { ReadLog, type Settings, type Table } from "../read-log.js";
import { badFile, badOption, checkShape, option, within } from "../refusals.js";
import { listed } from "../table/names.js";
import { decodeImage, isImage } from "./decode-image.js";
import { IMAGE_EXTENSION, imageLabels } from "./image-labels.js";
import { hasColour, type Sides, toRow } from "./picture.js";

export interface ImageFile {
  /** Such as `faces/ada/1.png`. The folders that all images share are dropped. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

const TABLE_OPTIONS = [
  "id",
  "group",
  "ignore",
  "keep",
  "sheet",
  "transpose",
  "header",
  "separator",
  "decimal",
  "series",
  "channels",
] as const;

/** Makes one row of levels from each image, in colour unless all are grey, in the order of their paths. Other files are passed over and counted. */
export function parseImages(files: Iterable<ImageFile>, options?: ReadOptions): Dataset {
  const checked = checkOptions("parseImages", options, readRules);
  return assemble({ ...checked, log: new ReadLog(checked) }, (settings) => readImages([...files], settings));
}

function readImages(files: readonly ImageFile[], options: Settings): Table {
  const ignoresOwn = options.ignore?.some((column) => !options.labelHeadings?.includes(String(column)));
  const misplaced = TABLE_OPTIONS.find((name) => (name === "ignore" ? ignoresOwn : options[name]));
  if (misplaced) throw badOption(`These are images, and ${option(misplaced)} is for tables. Leave it out.`, misplaced);
  const entries = files.map((file) => {
    const path = file.path.replaceAll("\\", "/").normalize();
    // Padded numbers put 2.pgm before 10.pgm, in every locale.
    return { file, path, key: path.replace(/\d+/g, (digits) => digits.padStart(20, "0")) };
  });
  entries.sort((a, b) => compareLabels(a.key, b.key) || compareLabels(a.path, b.path));
  // A file named as an image counts as one even if it is not, so that no example goes missing unseen.
  const images = entries.filter(
    ({ file, path }) => !isHidden(path) && (IMAGE_EXTENSION.test(path) || isImage(file.bytes)),
  );
  if (images.length === 0) {
    throw badFile(
      `There is no PGM, PNG, JPEG, GIF or TIFF image among ${counted(files.length, "file")}. To read a table, name its file.`,
    );
  }
  const ids = belowSharedFolder(images.map(({ path }) => path));
  const labels = imageLabels(ids, options.labelsElsewhere ? false : options.label);

  const decode = (row: number): ReturnType<typeof decodeImage> =>
    within(ids[row], () => decodeImage(images[row].file.bytes));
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
  const stacks: string[] = [];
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
  const read = new Set(images);
  const strays = entries.filter((entry) => !read.has(entry)).map(({ path }) => path);
  if (strays.length > 0) options.log.note(`Passed over ${counted(strays.length, "other file")}: ${listed(strays, 3)}.`);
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

/** Such as the ._1.png that macOS leaves beside 1.png, and Jupyter's copies in .ipynb_checkpoints. */
function isHidden(path: string): boolean {
  return /(^|\/)(\.[^./]|__MACOSX\/)/.test(path);
}

function belowSharedFolder(paths: readonly string[]): string[] {
  let shared = paths[0].slice(0, paths[0].lastIndexOf("/") + 1);
  while (!paths.every((path) => path.startsWith(shared))) shared = shared.replace(/[^/]*\/$/, "");
  return paths.map((path) => path.slice(shared.length));
}

function showSize({ width, height }: Sides): string {
  return `${width}x${height}`;
}
