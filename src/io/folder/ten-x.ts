// The folder that 10x Genomics' Cell Ranger writes: a matrix of genes × cells, with a file that names each side.

import { counted, show } from "../../data/errors.js";
import { encodeLabels } from "../../data/labels.js";
import { openMatrix } from "../matrix-market.js";
import type { Settings, Table } from "../read-log.js";
import { badFile, checkShape, within } from "../refusals.js";
import { linesOf, unpacked } from "../source.js";
import { tidy } from "../table/cells.js";
import { collectEntries } from "../table/entries.js";
import { listed } from "../table/names.js";
import type { Entry } from "./files.js";
import { isHidden, notePassedOver } from "./files.js";

/** GEO puts the sample's name before each file's. */
const MATRIX = /matrix\.mtx(\.gz)?$/i;
const GENES = "Gene Expression";

export function isTenX(entries: readonly Entry[]): boolean {
  return entries.some(({ path }) => MATRIX.test(path) && !isHidden(path));
}

export function readTenX(entries: readonly Entry[], settings: Settings): Table {
  const matrices = entries.filter(({ path }) => MATRIX.test(path) && !isHidden(path));
  const starts = [...new Set(matrices.map(({ path }) => path.replace(MATRIX, "")))];
  if (starts.length > 1)
    throw badFile(
      `The folder has the matrices ${listed(
        matrices.map(({ path }) => path),
        3,
      )}. Name a folder that holds one.`,
    );
  const beside = (name: RegExp, usual: string): Entry => {
    const found = entries.find(({ path }) => path.startsWith(starts[0]) && name.test(path.slice(starts[0].length)));
    if (found) return found;
    throw badFile(
      `There is no ${usual} beside ${show(matrices[0].path)}. Put it there, or name the matrix's own file.`,
    );
  };
  const files = [
    matrices[0],
    beside(/^(features|genes)\.tsv(\.gz)?$/i, "features.tsv or genes.tsv"),
    beside(/^barcodes\.tsv(\.gz)?$/i, "barcodes.tsv"),
  ];
  const matrix = within(files[0].path, () => openMatrix(unpacked(files[0].source), settings));
  const [features, barcodes] = [linesIn(files[1], matrix.rows, settings), linesIn(files[2], matrix.columns, settings)];
  const symbols = features.map(([id, symbol]) => symbol || id);
  const { classOf, counts } = encodeLabels(symbols);
  // Antibodies and guides are counted on other scales than genes are.
  const kinds = features.map(([, , kind]) => kind || GENES);
  const kept = kinds.includes(GENES) ? GENES : kinds[0];
  const fields = features.map(([id], at) => ({
    name: counts[classOf[at]] > 1 ? `${symbols[at]} (${id})` : symbols[at],
    declared:
      kinds[at] === kept
        ? ({ role: "measurement", reason: "it is a feature", given: true } as const)
        : ({ role: "left-out", reason: `it is of the kind ${show(kinds[at])}` } as const),
  }));
  const table = within(files[0].path, () => collectEntries("10x", matrix, { ...settings, transpose: true }, fields));
  notePassedOver(entries, files, settings);
  return { ...table, ids: barcodes.map(([barcode]) => barcode), reading: { ...table.reading, transpose: false } };
}

function linesIn({ path, source }: Entry, count: number, { encoding }: Settings): string[][] {
  return within(path, () => {
    const lines: string[][] = [];
    for (const { text } of linesOf(unpacked(source), encoding)) {
      if (text.trim() !== "")
        checkShape(lines.push(text.split("\t").map((cell) => tidy(cell.replace(/^"(.*)"$/, "$1")))), 0);
    }
    if (lines.length === count) return lines;
    throw badFile(
      `It has ${counted(lines.length, "line")}, but the matrix needs ${count}. Use the file that was written with it, with no header.`,
    );
  });
}
