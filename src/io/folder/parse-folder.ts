import { type Dense, sum } from "../../data/dense.js";
import { checkOptions } from "../../data/options.js";
import type { Sparse } from "../../data/sparse.js";
import { assemble } from "../assemble.js";
import { isVendorSpectrum, refuseKnownFormat } from "../conversions.js";
import type { Dataset, ReadOptions } from "../dataset.js";
import { readRules } from "../dataset.js";
import { imagesAmong, readImages } from "../images/read-images.js";
import type { Settings, Table } from "../read-log.js";
import { ReadLog } from "../read-log.js";
import { badFile, checkShape, MOST_COLUMNS, within } from "../refusals.js";
import { withShape } from "../shapes.js";
import { bytesOf, type Source, sourceOf, textOf, unpacked } from "../source.js";
import { collectSpectra, loneTextSpectra, standardSpectra, textSpectra } from "../spectra/read-spectra.js";
import type { Spectrum } from "../spectra/spectrum.js";
import type { Entry, FolderFile } from "./files.js";
import { belowSharedFolder, entriesOf, isHidden, notePassedOver } from "./files.js";
import { SPECTRUM_EXTENSION } from "./path-labels.js";
import { isTenX, readTenX } from "./ten-x.js";

/** Reads the files of a folder: images or spectra, in the order of their paths, or a 10x matrix. Other files are passed over and counted. */
export function parseFolder(files: Iterable<FolderFile>, options?: ReadOptions & { sparse?: false }): Dataset<Dense>;
export function parseFolder(files: Iterable<FolderFile>, options: ReadOptions & { sparse: true }): Dataset<Sparse>;
export function parseFolder(files: Iterable<FolderFile>, options?: ReadOptions): Dataset;
export function parseFolder(files: Iterable<FolderFile>, options?: ReadOptions): Dataset {
  const checked = checkOptions("parseFolder", options, readRules);
  return parseEntries(entriesOf(files), checked, new ReadLog(checked));
}

/** The same for images alone. */
export function parseImages(files: Iterable<FolderFile>, options?: Omit<ReadOptions, "sparse">): Dataset<Dense> {
  const checked = checkOptions("parseImages", options, readRules);
  return assemble({ ...checked, log: new ReadLog(checked) }, (settings) => readImages(entriesOf(files), settings));
}

/** `log` gets what the read finds, also where it ends in a refusal. */
export function parseEntries(entries: readonly Entry[], options: ReadOptions, log: ReadLog): Dataset {
  const dataset = assemble({ ...options, log }, (settings) => readFolder(entries, settings));
  return dataset.format === "images" ? dataset : withShape(dataset, options);
}

function readFolder(entries: readonly Entry[], settings: Settings): Table {
  if (isTenX(entries)) return readTenX(entries, settings);
  const images = new Set(imagesAmong(entries));
  const others = entries.filter(
    (entry) => !images.has(entry) && !isHidden(entry.path) && !isSameFile(entry, settings.labels),
  );
  // A spectrum may have its plot beside it, and a picture its notes.
  const found =
    others.length >= images.size ? spectraAmong(others, settings, images.size > 0) : new Map<Entry, Spectrum[]>();
  if (found.size === 0) return readImages(entries, settings);
  notePassedOver(entries, [...found.keys()], settings);
  const paths = belowSharedFolder([...found.keys()].map(({ path }) => path));
  return collectSpectra(
    [...found.values()].map((spectra, at) => ({ path: paths[at], spectra })),
    settings,
  );
}

function isSameFile({ source }: Entry, bytes: Uint8Array | undefined): boolean {
  return source.size === bytes?.length && bytesOf(source).every((byte, at) => byte === bytes[at]);
}

/** Beside JCAMP-DX or SPC files, text is taken for notes. */
function spectraAmong(entries: readonly Entry[], settings: Settings, hasImages: boolean): Map<Entry, Spectrum[]> {
  const found = new Map<Entry, Spectrum[]>();
  const readEach = (read: (source: Source) => Spectrum[] | undefined): void => {
    let values = 0;
    for (const entry of entries) {
      const spectra = within(entry.path, () => read(unpacked(entry.source)));
      if (spectra) found.set(entry, spectra);
      values += sum((spectra ?? []).map(({ points }) => points.length));
      checkShape(Math.ceil(values / MOST_COLUMNS), MOST_COLUMNS);
    }
  };
  readEach(standardSpectra);
  if (found.size === 0) readEach((source) => (hasImages ? loneTextSpectra : textSpectra)(source, settings));
  if (!hasImages || found.size > 0) requireNoneLost(entries, found, settings);
  return found;
}

/** No example may go missing unseen: one in a vendor's format that was not exported, or one that is named as the others are. */
function requireNoneLost(entries: readonly Entry[], found: ReadonlyMap<Entry, unknown>, { encoding }: Settings): void {
  const split = ({ path }: Entry): string[] => /^(.*?)(\.[^./]*)?$/.exec(path.toLowerCase())?.slice(1) ?? [];
  const [stems, extensions] = [0, 1].map((part) => new Set([...found.keys()].map((entry) => split(entry)[part])));
  for (const entry of entries.filter((own) => !found.has(own) && !stems.has(split(own)[0]))) {
    const { path, source } = entry;
    const isNamedSo =
      (extensions.has(split(entry)[1]) || /\.(j?dx|spc)$/i.test(path)) &&
      !/(^|\/)(read.?me|licen[cs]e|notes?|labels?|metadata|samples|reference)[^/\d]*$/i.test(path);
    if (isNamedSo || isVendorSpectrum(bytesOf(source, 512))) within(path, () => refuseKnownFormat(source));
    if (found.size === 0 ? !SPECTRUM_EXTENSION.test(path) : !isNamedSo) continue;
    within(path, () => Array.from(textOf(sourceOf(bytesOf(source, 4)), encoding)));
    if (found.size > 0)
      throw badFile(
        `${path}: It is named as the spectra are, but holds none. Export it again, or move it out of the folder.`,
      );
  }
}
