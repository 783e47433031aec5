// One row for each spectrum, from one file or from many.

import { range } from "../../data/dense.js";
import { counted, EvofeatError, show } from "../../data/errors.js";
import { encodeLabels } from "../../data/labels.js";
import { refuseTableOptions } from "../folder/files.js";
import { pathLabels } from "../folder/path-labels.js";
import type { Settings, Table } from "../read-log.js";
import { tooLarge, within } from "../refusals.js";
import type { Source } from "../source.js";
import { bytesOf, CHUNK_BYTES } from "../source.js";
import { Collector } from "../table/collector.js";
import type { Grid } from "./grid.js";
import {
  describeGrid,
  gridIn,
  isAxis,
  isSameGrid,
  LEAST_POINTS,
  namesOf,
  regridding,
  regridNote,
  requireSameUnits,
  shortGrid,
} from "./grid.js";
import { isJcamp, readJcamp } from "./jcamp.js";
import { isSpc, readSpc } from "./spc.js";
import type { Spectrum } from "./spectrum.js";
import { MOST_SPECTRUM_BYTES } from "./spectrum.js";
import { findPairs, readPairs } from "./two-columns.js";

export interface SpectraFile {
  /** Below the folder that holds them all. */
  readonly path: string;
  readonly spectra: readonly Spectrum[];
}

/** The spectra of a file in one of the two standard formats. Undefined for any other. */
export function standardSpectra(source: Source): Spectrum[] | undefined {
  const head = bytesOf(source, 512);
  const read = isJcamp(head) ? readJcamp : isSpc(head) ? readSpc : undefined;
  if (read && source.size > MOST_SPECTRUM_BYTES)
    throw tooLarge("A file of spectra may be 256 MiB. Export a part of it.");
  return read?.(bytesOf(source));
}

/** Larger text is a table. */
const MOST_TEXT_BYTES = 1 << 25;

/** The spectrum in a file of text. Undefined where it has no lines of numbers. */
export function textSpectra(source: Source, settings: Settings): Spectrum[] | undefined {
  const pairs = source.size > MOST_TEXT_BYTES ? undefined : findPairs(bytesOf(source), settings.encoding);
  return pairs && [readPairs(pairs, settings)];
}

/** The same for a file by itself, which is a table unless it is two columns of which the first is plainly an axis. */
export function loneTextSpectra(source: Source, settings: Settings): Spectrum[] | undefined {
  const { label, labels, id, group, ignore, keep, transpose, header, series, channels, size, like } = settings;
  if (
    [labels, id, group, ignore, keep, transpose && !like, header, series, channels, size].some(Boolean) ||
    (label && !like) ||
    (like?.features ?? LEAST_POINTS) < LEAST_POINTS
  )
    return undefined;
  const start = findPairs(bytesOf(source, CHUNK_BYTES), settings.encoding);
  if (
    start === undefined ||
    start.lines[0].split(/[\s,;|]+/, 7).length > 6 ||
    /class|label|target/i.test(start.above.at(-1) ?? "")
  )
    return undefined;
  try {
    const spectra = textSpectra(source, settings);
    // A second column of a few values is more likely the labels.
    return spectra && isAxis(spectra[0]) && new Set(spectra[0].values).size >= LEAST_POINTS ? spectra : undefined;
  } catch (error) {
    if (error instanceof EvofeatError) return undefined;
    throw error;
  }
}

/** Every spectrum is brought to the training rows' grid, or else to the one that most of them have. */
export function collectSpectra(files: readonly SpectraFile[], settings: Settings): Table {
  const { log, columns, allColumns = columns, like, sharedOnly, label, labelsElsewhere } = settings;
  refuseTableOptions("spectra", settings, ["separator", "decimal", "series", "channels"]);
  const rows = files.flatMap(({ path, spectra }) =>
    spectra.map((spectrum, at) => ({ path, spectrum, id: spectra.length > 1 ? `${path}#${at + 1}` : path })),
  );
  const trained = allColumns && !sharedOnly ? gridIn(allColumns, like?.units) : undefined;
  const own = commonestGrid(rows.map(({ spectrum }) => spectrum));
  const [grid, owner] = trained ? [trained, "the training rows"] : [own, "most spectra"];
  const names = trained ? Array.from(trained.places, (place) => allColumns?.[place]) : namesOf(grid);
  const units = Object.assign({}, ...rows.map(({ spectrum }) => spectrum.units), grid.units);
  const shape = {
    format: "spectra",
    rows: rows.length,
    fields: names.map((name) => ({ name })),
    units,
    isSeries: true,
    hasIds: true,
  } as const;
  const where = (row: number, field: number): string => `In ${show(rows[row].id)}, the value at ${names[field]}`;
  const collector = new Collector(
    { ...shape, where, firstCells: () => [] },
    { ...settings, label: false, target: undefined },
  );
  const moved = rows.filter(({ spectrum }) => !isSameGrid(spectrum, grid));
  for (const [row, { id, spectrum }] of rows.entries()) {
    const values = within(id, () => onGrid(spectrum, { points: grid.points, units }, owner));
    for (const [field, value] of values.entries()) collector.set(row, field, value);
  }
  if (moved.length > 0)
    log.note(
      regridNote(
        moved[0].spectrum,
        grid,
        `${moved.length} of the ${counted(rows.length, "spectrum", "spectra")}, such as ${show(moved[0].id)}, have`,
        owner,
      ),
    );
  const table = collector.finish();
  log.roles = [];
  const paths = rows.map(({ path }) => path);
  const isFiled = label !== undefined || paths.some((path) => path.includes("/"));
  return { ...table, ...(isFiled && !labelsElsewhere && pathLabels(paths, label)), ids: rows.map(({ id }) => id) };
}

function onGrid(spectrum: Spectrum, grid: Grid, owner: string): Float64Array {
  requireSameUnits(spectrum, grid, owner);
  if (isSameGrid(spectrum, grid)) return spectrum.values;
  const regrid = regridding(spectrum, grid);
  if (typeof regrid === "string") throw shortGrid(spectrum, grid, owner);
  return regrid(spectrum.values);
}

/** Among equals it is the narrowest, which the others are likeliest to cover. */
function commonestGrid(grids: readonly Grid[]): Grid {
  const keys = grids.map(describeGrid);
  const { classOf, counts } = encodeLabels(keys);
  const span = ({ points }: Grid): number => Math.abs(points[points.length - 1] - points[0]);
  return grids[
    range(grids.length).sort(
      (a, b) => counts[classOf[b]] - counts[classOf[a]] || span(grids[a]) - span(grids[b]) || a - b,
    )[0]
  ];
}
