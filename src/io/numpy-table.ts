import { EvofeatError, show } from "../data/errors.js";
import type { Label, SeriesOptions } from "../data/interfaces.js";
import { isLabel } from "../data/labels.js";
import { describeShape } from "../data/shape.js";
import type { Column } from "./dataset.js";
import { listOf, type NpyArray, parseNpy } from "./npy.js";
import type { Settings, Table } from "./read-log.js";
import { badFile, badOption, checkShape, option, unsupported, within } from "./refusals.js";
import { isScipySparse, openScipySparse, SCIPY_ARRAYS } from "./scipy-sparse.js";
import { Collector } from "./table/collector.js";
import { collectEntries } from "./table/entries.js";
import { listed } from "./table/names.js";
import { PREVIEW_ROWS } from "./table/role-report.js";
import { entryNames, unzipped } from "./zip.js";

/** What the arrays are usually called, the likeliest first. */
const TABLE_NAMES = [/^x$/i, /^data$/i, /^(features|fea)$/i, /^arr_0$/, /^images$/i];
const LABEL_NAMES = [/^y$/i, /^targets?$/i, /^labels?$/i, /^gnd$/i, /^arr_1$/];

export function readNpy(bytes: Uint8Array, settings: Settings): Table {
  return collectArray("npy", parseNpy(bytes), undefined, settings);
}

/** Reads the arrays X and y, or their like. The label, id and group options name an array, or else a column of X. */
export function readNpz(bytes: Uint8Array, settings: Settings): Table {
  const { log, like } = settings;
  const all = arrayNames(bytes);
  const open = (name: string): NpyArray =>
    within(`The array ${show(name)}`, () => parseNpy(unzipped(bytes, `${name}.npy`, "NPZ")));
  const matrix = isScipySparse(all) ? openScipySparse(all, open) : undefined;
  const names = matrix ? all.filter((name) => !SCIPY_ARRAYS.includes(name)) : all;
  const usual = (patterns: readonly RegExp[]): string | undefined =>
    patterns.flatMap((pattern) => names.filter((name) => pattern.test(name)))[0];
  const tableName = matrix
    ? "the sparse matrix"
    : names.length === 1
      ? names[0]
      : (usual(TABLE_NAMES) ?? onlyMatrix(names, open));
  const array = matrix ?? open(tableName);
  const [rows, columns] = sides("shape" in array ? array.shape : [array.rows, array.columns], settings);

  const list = (name: string, length: number): Label[] => {
    const other = open(name);
    const values = listOf(other);
    if (values?.length === length) return values;
    const fitsTurned = values?.length === (length === rows ? columns : rows);
    throw badFile(
      `The array ${show(name)} has the shape (${other.shape.join(", ")}), but ${tableName} has ${rows} rows of ` +
        `${columns}. It must be a list of ${length} values.` +
        (fitsTurned
          ? ` If the table lies the other way, ${settings.transpose ? "leave out" : "set"} ${option("transpose")}.`
          : ""),
      fitsTurned ? "transpose" : undefined,
    );
  };
  // Ids and names that nobody asked for must not stop the table from being read.
  const optionalList = (name: string | undefined, length: number): string[] | undefined => {
    try {
      return name === undefined ? undefined : list(name, length).map(String);
    } catch (error) {
      if (!(error instanceof EvofeatError) || /damaged/.test(error.message)) throw error;
      log.note(
        `Passed over the array ${show(name)}, which is not a list of ${length} numbers or strings. To use it, save it with .astype(str).`,
      );
      return undefined;
    }
  };
  const arrayFor = (given: Column | false | undefined): string | undefined => names.find((name) => name === given);
  const others = LABEL_NAMES.flatMap((pattern) => names.filter((name) => name !== tableName && pattern.test(name)));
  const seeksLabel = settings.label === undefined && !settings.labelsElsewhere;
  const label = seeksLabel ? (arrayFor(like?.label) ?? others[0]) : arrayFor(settings.label);
  const [id, group] = [arrayFor(settings.id), arrayFor(settings.group)];
  const y = label === undefined ? undefined : list(label, rows);
  const groups = group === undefined ? undefined : list(group, rows);
  const bad = groups?.findIndex((value) => !isLabel(value)) ?? -1;
  if (bad >= 0) throw badFile(`The array ${show(group)} has ${groups?.[bad]} at index ${bad}. Remove that example.`);
  for (const [row, value] of (y ?? []).entries()) {
    if (isLabel(value) && value !== "") continue;
    const advice = `Pass over such rows with ${option("skipUnlabelled")}.`;
    log.unlabelled.set(row, () =>
      badFile(`The array ${show(label)} has ${show(value)} at index ${row}. ${advice}`, "skipUnlabelled"),
    );
  }

  const usualIds =
    settings.id === undefined
      ? usual([/^ids?$/i, /^sample_?(ids|names)$/i, /^(names|(file_?names|files|paths))$/i])
      : undefined;
  const ids = id === undefined ? optionalList(usualIds, rows) : list(id, rows).map(String);
  const featureNames = optionalList(usual([/^(feature_?names|columns)$/i]), columns);
  const rest: Settings = {
    ...settings,
    label: label === undefined ? settings.label : false,
    id: id === undefined ? settings.id : undefined,
    group: group === undefined ? settings.group : undefined,
  };
  const table =
    "shape" in array
      ? collectArray("npz", array, featureNames, rest)
      : collectEntries(
          "npz",
          array,
          rest,
          featureNames?.map((name) => ({ name })),
        );
  const usualGroups = group === undefined ? usual([/^groups?$/i]) : undefined;
  if (usualGroups && !table.groups && !like)
    log.note(
      `The array ${show(usualGroups)} is not used. To keep its groups together, name it with ${option("group")}.`,
      "group",
      usualGroups,
    );
  return {
    ...table,
    ...(y && { y, labelSource: `array ${show(label)}`, reading: { ...table.reading, label } }),
    ids: ids ?? table.ids,
    groups: groups ?? table.groups,
  };
}

/** Where no array has a usual name, the table is the only one that is more than a list. */
function onlyMatrix(names: readonly string[], open: (name: string) => NpyArray): string {
  const isMatrix = (name: string): boolean => {
    try {
      return open(name).shape.filter((side) => side > 1).length >= 2;
    } catch (error) {
      // Pickled names are no reason to refuse the table beside them.
      if (error instanceof EvofeatError && /Python objects/.test(error.message)) return false;
      throw error;
    }
  };
  const matrices = names.length > 8 ? [] : names.filter(isMatrix);
  if (matrices.length === 1) return matrices[0];
  throw badFile(`None of the arrays ${listed(names)} is named X. Save them with numpy.savez(path, X=X, y=y).`);
}

function arrayNames(bytes: Uint8Array): string[] {
  const names = entryNames(bytes, "NPZ");
  if (names.some((name) => name.startsWith("xl/") || name === "content.xml"))
    throw unsupported('This is a spreadsheet workbook, but no XLSX. Open it and choose File, Save As, "CSV UTF-8".');

  const arrays = names.filter((name) => name.endsWith(".npy")).map((name) => name.slice(0, -4));
  if (arrays.length === 0)
    throw badFile("This is a zip archive with no NumPy arrays. Unzip it, and read what it holds.");
  return arrays;
}

function sides([rows = 1, outer = 1, inner]: readonly number[], { transpose }: Settings): [number, number] {
  if (transpose && inner !== undefined)
    throw badOption(
      `An array of three dimensions has its examples along the first. Leave out ${option("transpose")}.`,
      "transpose",
    );
  const columns = outer * (inner ?? 1);
  return transpose ? [columns, rows] : [rows, columns];
}

function collectArray(format: "npy" | "npz", array: NpyArray, names: string[] | undefined, settings: Settings): Table {
  if (array.isText) throw badFile("The table holds text. Save its numbers with .astype(float), and the labels apart.");
  const [rows, columns] = sides(array.shape, settings);
  const { transpose } = settings;
  checkShape(rows, columns);
  const fields = Array.from({ length: columns }, (_, at) => ({ name: names?.[at] }));
  const get = (row: number, field: number): Label => (transpose ? array.get(field, row) : array.get(row, field));
  const where = (row: number, field: number): string => `The cell [${transpose ? [field, row] : [row, field]}]`;
  const firstCells = (field: number): string[] =>
    Array.from({ length: Math.min(rows, PREVIEW_ROWS) }, (_, row) => String(get(row, field)));
  const collector = new Collector(
    { format, rows, fields, where, firstCells, isSeries: array.shape.length === 3 },
    settings,
  );
  for (let row = 0; row < rows; row++) {
    for (let field = 0; field < columns; field++) {
      if (collector.keeps(field)) collector.keep(row, field, get(row, field));
      else collector.set(row, field, Number(get(row, field)));
    }
  }
  return { ...collector.finish(), series: seriesOf(array, settings) };
}

/** Three dimensions are rows × channels × length, unless a size says that they are pictures. */
function seriesOf({ shape }: NpyArray, { log, size }: Settings): SeriesOptions | undefined {
  const [, channels, length] = shape;
  if (length === undefined || size !== undefined) return undefined;
  const doubt =
    channels >= length
      ? ` If they are pictures, give ${option("size")}. If the channels come last, save X.transpose(0, 2, 1).`
      : "";
  log.note(`The array is read as series, each with ${describeShape({ kind: "series", channels, length })}.${doubt}`);
  return { channels };
}
