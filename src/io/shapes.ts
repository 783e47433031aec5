import { counted } from "../data/errors.js";
import { columnsOf, describeShape, pictureShape, shapeOptions } from "../data/shape.js";
import type { Dataset, ReadOptions } from "./dataset.js";
import { badFile, badOption, option } from "./refusals.js";

/** The dataset with the shape that the options give its rows, which must suit any that its format gave them. */
export function withShape(dataset: Dataset, { size, series, channels, like }: ReadOptions): Dataset {
  const { columns } = dataset.X;
  if (like !== undefined) {
    const [own, wanted] = [dataset.series?.channels, like.series?.channels];
    if (own === undefined || wanted === undefined || (own === wanted && columns === (like.features ?? columns)))
      return dataset;
    const [found, known] = [
      [own, columns],
      [wanted, like.features ?? columns],
    ].map(([count, all]) => describeShape({ kind: "series", channels: count, length: all / count }));
    throw badFile(`The rows have ${found}, but the training rows had ${known}. Give them the same shape.`);
  }
  if (size !== undefined) {
    if (series || channels !== undefined)
      throw badOption(`Rows are either pictures or series. Leave out ${option("size")}.`, "size");
    const pixels = size.width * size.height;
    const shape = pictureShape({ ...size, channels: size.channels ?? (columns === 3 * pixels ? 3 : 1) });
    if (columnsOf(shape) === columns) return { ...dataset, series: undefined, ...shapeOptions(shape) };
    throw badFile(
      `Pictures of ${size.width}x${size.height} have ${pixels} pixels, but the table has ${columns} columns. ` +
        "Give the size that the rows have: only image files are scaled.",
      "size",
    );
  }
  const count = channels ?? dataset.series?.channels ?? (series ? 1 : undefined);
  if (count === undefined) return dataset;
  if (count !== (dataset.series?.channels ?? count)) {
    throw badOption(
      `The file says that its series have ${counted(dataset.series?.channels as number, "channel")}. Leave out ${option("channels")}.`,
      "channels",
    );
  }
  if (columns % count !== 0) {
    throw badFile(
      `The table has ${columns} columns of measurements, which are not ${count} channels of one length. Check ${option("channels")}, and the columns' roles.`,
      "channels",
    );
  }
  const own = { ...dataset.series, channels: count };
  return { ...dataset, series: own, reading: { ...dataset.reading, series: own } };
}
