import { show } from "../../core/errors.js";
import type { Label } from "../../core/interfaces.js";
import type { Dataset, ReadOptions } from "../dataset.js";
import { badFile } from "../refusals.js";
import { linesOf, type Source } from "../source.js";
import { isMissing, tidy, typedLabels } from "../table/cells.js";
import { listed } from "../table/roles.js";
import { splitRecord } from "./records.js";

/** Lets the label and group options name what a GEO series matrix says of its samples, above the table. */
export function withGeoNotes(source: Source, options: ReadOptions, read: (options: ReadOptions) => Dataset): Dataset {
  const notes = sampleNotes(source, options.encoding);
  const [label, group] = [options.label, options.group].map((name) => {
    const key = String(name).replace(/^!?Sample_/, "");
    return notes.has(key) ? key : undefined;
  });
  const dataset = read({ ...options, label: label ? false : options.label, group: group ? undefined : options.group });
  const valuesOf = (name: string): Label[] => {
    const cells = notes.get(name) as string[];
    const values = Array.from({ length: dataset.X.rows }, (_, row) => cells[row] ?? "");
    if (cells.length > values.length || values.some(isMissing)) {
      throw badFile(`The samples' note ${show(name)} does not give one value for each. Use a file of labels.`);
    }
    return typedLabels(values);
  };
  const varying = [...notes].filter(([, cells]) => new Set(cells).size > 1 && new Set(cells).size < cells.length);
  const offer = `The samples' notes ${listed(varying.map(([name]) => name))} could serve as labels.`;
  return {
    ...dataset,
    ...(label && { y: valuesOf(label), labelSource: `the samples' note ${show(label)}` }),
    ...(group && { groups: valuesOf(group) }),
    notes:
      options.label === undefined && options.labels === undefined && varying.length > 0
        ? [...dataset.notes, offer]
        : dataset.notes,
  };
}

/** `!Sample_source_name_ch1` goes by "source_name_ch1", and the characteristic "grade: 2" by "grade". */
function sampleNotes(source: Source, encoding: string | undefined): Map<string, string[]> {
  const notes = new Map<string, string[]>();
  for (const line of linesOf(source, encoding)) {
    if (line.text.trim() !== "" && !line.text.startsWith("!")) break;
    if (!line.text.startsWith("!Sample_")) continue;
    const [title, ...cells] = splitRecord(line, "\t").map(tidy);
    if (!title.startsWith("!Sample_characteristics")) notes.set(title.slice("!Sample_".length), cells);
    else {
      // One line may hold different characteristics for different samples.
      for (const [at, cell] of cells.entries()) {
        const colon = cell.indexOf(":");
        const name = colon < 0 ? title.slice("!Sample_".length) : cell.slice(0, colon);
        if (!notes.has(name)) notes.set(name, []);
        if (cell !== "") (notes.get(name) as string[])[at] = cell.slice(colon + 1).trim();
      }
    }
  }
  return notes;
}
