import { unzipSync } from "fflate";
import { EvofeatError, show } from "../core/errors.js";
import type { Label } from "../core/interfaces.js";
import { isLabel } from "../core/labels.js";
import { crc32, requireCrc } from "./crc32.js";
import type { Column, Dataset, ReadOptions } from "./dataset.js";
import { listOf, type NpyArray, parseNpy } from "./npy.js";
import { badFile, checkExpansion, checkShape, decoding, tooLarge, within } from "./refusals.js";
import { signature } from "./source.js";
import { Collector } from "./table/collector.js";
import { listed } from "./table/roles.js";

const MOST_ARRAYS = 10_000;

export function readNpy(bytes: Uint8Array, options: ReadOptions): Dataset {
  return collect("npy", parseNpy(bytes), undefined, options);
}

/** Reads the arrays X and y, or their like. The label, id and group options name an array, or else a column of X. */
export function readNpz(bytes: Uint8Array, options: ReadOptions): Dataset {
  const names = arrayNames(bytes);
  const open = (name: string): NpyArray =>
    within(`The array ${show(name)}`, () => parseNpy(unzipped(bytes, `${name}.npy`)));
  const usual = (pattern: RegExp): string | undefined => names.find((name) => pattern.test(name));
  const table = names.length === 1 ? names[0] : (usual(/^x$/i) ?? usual(/^(data|features|fea|images|arr_0)$/));
  if (table === undefined) {
    throw badFile(`None of the arrays ${listed(names)} is named X. Save them with numpy.savez(path, X=X, y=y).`);
  }
  const array = open(table);
  const [rows, columns] = sides(array, options);
  const list = (name: string | undefined, length: number): Label[] | undefined => {
    if (name === undefined) return undefined;
    const other = open(name);
    const values = listOf(other);
    if (values?.length !== length) {
      throw badFile(
        `The array ${show(name)} has the shape (${other.shape.join(", ")}), but ${table} has ${rows} rows of ` +
          `${columns}. It must be a list of ${length} values.`,
      );
    }
    const bad = values.findIndex((value) => !isLabel(value));
    if (bad >= 0) throw badFile(`The array ${show(name)} has ${values[bad]} at index ${bad}. Remove that example.`);
    return values;
  };
  const arrayFor = (given: Column | false | undefined, pattern?: RegExp): string | undefined =>
    given === undefined
      ? names.find((name) => name !== table && pattern?.test(name))
      : names.find((name) => name === given);
  const label = arrayFor(options.label, /^(y|labels?|targets?|gnd|arr_1)$/i);
  const id = arrayFor(options.id, /^ids?$/i);
  const group = arrayFor(options.group);
  const dataset = collect("npz", array, list(usual(/^(feature_?names|columns)$/i), columns)?.map(String), {
    ...options,
    label: label === undefined ? options.label : false,
    id: id === undefined ? options.id : undefined,
    group: group === undefined ? options.group : undefined,
  });
  return {
    ...dataset,
    y: list(label, rows) ?? dataset.y,
    labelSource: label === undefined ? dataset.labelSource : `array ${show(label)}`,
    ids: list(id, rows)?.map(String) ?? dataset.ids,
    groups: list(group, rows) ?? dataset.groups,
  };
}

/** Reads the archive's directory, and unpacks nothing. */
function arrayNames(bytes: Uint8Array): string[] {
  const names: string[] = [];
  decoding("NPZ", () =>
    unzipSync(bytes, {
      filter: ({ name, size, originalSize }) => {
        if (names.push(name) > MOST_ARRAYS)
          throw tooLarge(`The archive has over ${MOST_ARRAYS} files. Save just X and y.`);
        if (name.endsWith(".npy")) checkExpansion(size, originalSize);
        return false;
      },
    }),
  );
  if (names.some((name) => name.startsWith("xl/") || name === "content.xml")) {
    throw new EvofeatError(
      "UNSUPPORTED",
      'This is a spreadsheet workbook. Open it and choose File, Save As, "CSV UTF-8".',
    );
  }
  if (names.includes("format.npy") && names.includes("shape.npy")) {
    throw new EvofeatError("UNSUPPORTED", "This is a SciPy sparse matrix. Save numpy.savez(path, X=X.toarray(), y=y).");
  }
  const arrays = names.filter((name) => name.endsWith(".npy")).map((name) => name.slice(0, -4));
  if (arrays.length === 0)
    throw badFile("This is a zip archive with no NumPy arrays. Unzip it, and read what it holds.");
  return arrays;
}

function unzipped(bytes: Uint8Array, name: string): Uint8Array {
  const contents = decoding("NPZ", () => unzipSync(bytes, { filter: (file) => file.name === name }))[name];
  // The directory is at the end. An entry has its checksum at byte 16, and its name from byte 46.
  const spelling = signature(new TextEncoder().encode(name), 0, 256);
  for (let at = bytes.lastIndexOf(0x50); at > 0; at = bytes.lastIndexOf(0x50, at - 1)) {
    if (signature(bytes, at, 4) !== "PK\x01\x02" || signature(bytes, at + 46, spelling.length) !== spelling) continue;
    requireCrc("NPZ", crc32(contents), bytes, at + 16);
    break;
  }
  return contents;
}

function sides({ shape: [rows = 1, columns = 1] }: NpyArray, { transpose }: ReadOptions): [number, number] {
  return transpose ? [columns, rows] : [rows, columns];
}

function collect(format: "npy" | "npz", array: NpyArray, names: string[] | undefined, options: ReadOptions): Dataset {
  if (array.isText) throw badFile("The table holds text. Save its numbers with .astype(float), and the labels apart.");
  const [rows, columns] = sides(array, options);
  const { transpose } = options;
  checkShape(rows, columns);
  const fields = Array.from({ length: columns }, (_, at) => ({ name: names?.[at] }));
  const where = (row: number, field: number): string => `The cell [${transpose ? [field, row] : [row, field]}]`;
  const collector = new Collector({ format, rows, fields, where }, options);
  for (let row = 0; row < rows; row++) {
    for (let field = 0; field < columns; field++) {
      const value = transpose ? array.get(field, row) : array.get(row, field);
      if (collector.keeps(field)) collector.keep(row, field, value);
      else collector.set(row, field, Number(value));
    }
  }
  return collector.finish();
}
