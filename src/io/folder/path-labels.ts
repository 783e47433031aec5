import { show } from "../../data/errors.js";
import type { Dataset, ReadOptions } from "../dataset.js";
import { badFile, badOption, option } from "../refusals.js";

export const IMAGE_EXTENSION = /\.(pgm|ppm|pnm|png|jpe?g|gif|bmp|tiff?|webp|heic|avif)$/i;

export const SPECTRUM_EXTENSION = /\.(jdx|dx|jcm|jcamp|spc|txt|csv|tsv|dat|dpt|asc|prn|xy)(\.gz)?$/i;

/** Each file's class, from its path below the folder that holds them all. */
export function pathLabels(paths: readonly string[], label: ReadOptions["label"]): Pick<Dataset, "y" | "labelSource"> {
  if (label === false) return {};
  if (label !== undefined && label !== "folder" && label !== "parent" && label !== "prefix") {
    throw badOption(
      `For a folder of files, ${option("label")} is "folder", "parent" or "prefix", and not ${show(label)}. A column needs a file of labels, from ${option("labels")}.`,
      "label",
    );
  }
  const parts = paths.map((path) => path.split("/"));
  const nested = parts.find((part) => part.length > 2);
  const [loose, filed] = [parts.find((part) => part.length === 1), parts.find((part) => part.length > 1)];
  if (label === "prefix" || (label === undefined && !filed)) {
    const y = parts.map((part) => prefix(part[part.length - 1]));
    return y.includes("") ? {} : { y, labelSource: "the start of each file's name" };
  }
  if (loose) {
    throw badFile(
      `${show(loose[0])} is in no class's folder. Move it into one, or set ${option("label")} to "prefix".`,
      "label",
    );
  }
  if (label === undefined && nested) {
    throw badFile(
      `The class of ${show(nested.join("/"))} could be ${show(nested[0])} or ${show(nested.at(-2))}. ` +
        `Set ${option("label")} to "folder" for the outer folder, or "parent" for the inner.`,
      "label",
    );
  }
  const y = parts.map((part) => part[label === "parent" ? part.length - 2 : 0]);
  return { y, labelSource: "the folders' names" };
}

/** Ada_King_03.png and cat12.jpg lose their number, and subject01.happy all after its first word. */
function prefix(name: string): string {
  const stem = name.replace(IMAGE_EXTENSION, "").replace(SPECTRUM_EXTENSION, "");
  const numbered = /^(.*[^-._ (])[-._ (]+\d+\)?$/.exec(stem) ?? /^([^-._ \d]*)\d+$/.exec(stem);
  return numbered?.[1] ?? stem.split(/[-._ ]/, 1)[0];
}
