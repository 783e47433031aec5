import { counted } from "../../data/errors.js";
import { compareLabels } from "../../data/labels.js";
import type { Settings } from "../read-log.js";
import { badOption, option } from "../refusals.js";
import type { Source } from "../source.js";
import { sourceOf } from "../source.js";
import { listed } from "../table/names.js";

/** One file of a folder. */
export interface FolderFile {
  /** Such as `faces/ada/1.png`. The folders that all examples share are dropped. */
  readonly path: string;
  /** Its contents. */
  readonly bytes: Uint8Array;
  /** @internal The same bytes, for a file that is read only as far as it is needed. */
  readonly source?: Source;
}

/** A file under its path in one spelling. */
export interface Entry {
  readonly path: string;
  readonly source: Source;
}

/** In the order of their paths. */
export function entriesOf(files: Iterable<FolderFile>): Entry[] {
  const entries = Array.from(files, (file) => {
    const path = file.path.replaceAll("\\", "/").normalize();
    // Padded numbers put 2.pgm before 10.pgm, in every locale.
    return {
      path,
      source: file.source ?? sourceOf(file.bytes),
      key: path.replace(/\d+/g, (digits) => digits.padStart(20, "0")),
    };
  });
  return entries.sort((a, b) => compareLabels(a.key, b.key) || compareLabels(a.path, b.path));
}

export function notePassedOver(all: readonly Entry[], read: readonly Entry[], { log }: Settings): void {
  const known = new Set(read);
  const strays = all.filter((entry) => !known.has(entry)).map(({ path }) => path);
  if (strays.length > 0) log.note(`Passed over ${counted(strays.length, "other file")}: ${listed(strays, 3)}.`);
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

/** `kind` is such as "images", and `allowed` has the options that they do have a use for. */
export function refuseTableOptions(kind: string, settings: Settings, allowed: readonly string[] = []): void {
  const ignoresOwn = settings.ignore?.some((column) => !settings.labelHeadings?.includes(String(column)));
  const misplaced = TABLE_OPTIONS.find(
    (name) => !allowed.includes(name) && (name === "ignore" ? ignoresOwn : settings[name]),
  );
  if (misplaced) throw badOption(`These are ${kind}, and ${option(misplaced)} is for tables. Leave it out.`, misplaced);
}

/** Such as the ._1.png that macOS leaves beside 1.png, and Jupyter's copies in .ipynb_checkpoints. */
export function isHidden(path: string): boolean {
  return /(^|\/)(\.[^./]|__MACOSX\/)/.test(path);
}

export function belowSharedFolder(paths: readonly string[]): string[] {
  let shared = paths[0].slice(0, paths[0].lastIndexOf("/") + 1);
  while (!paths.every((path) => path.startsWith(shared))) shared = shared.replace(/[^/]*\/$/, "");
  return paths.map((path) => path.slice(shared.length));
}
