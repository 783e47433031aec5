import { type EvofeatError, show } from "../../data/errors.js";
import { type Column, type ColumnRole, namedBy } from "../dataset.js";
import { isNewData, type Settings, type Table } from "../read-log.js";
import { badFile, option } from "../refusals.js";
import type { Source } from "../source.js";
import { isMissing, tidy } from "../table/cells.js";
import { listed } from "../table/names.js";
import { PREVIEW_ROWS } from "../table/role-report.js";
import { linesWithNotes, splitRecord } from "./records.js";

/** What a GEO series matrix says of its samples, above the table: for each name, a cell for each sample. */
export type SampleNotes = ReadonlyMap<string, readonly string[]>;

/** Lets the label and group options name the notes on the samples. */
export function withGeoNotes(notes: SampleNotes, settings: Settings, read: (settings: Settings) => Table): Table {
  if (notes.size === 0) return read(settings);
  const { log, like, labelsElsewhere } = settings;
  const remembered = !labelsElsewhere && notes.has(String(like?.label)) ? like?.label : undefined;
  const label = noteNamed(notes, settings.label ?? remembered, "label");
  const group = noteNamed(notes, settings.group, "group");
  const varying = [...notes.keys()].filter((name) => {
    const cells = notes.get(name) as string[];
    return new Set(cells).size > 1 && new Set(cells).size < cells.length;
  });
  const offer = varying.length > 0 ? ` The samples' notes ${listed(varying)} could serve as labels.` : "";
  const shown = [...notes.keys()].filter((name) => name === label || name === group || varying.includes(name));
  const describe = (name: string, at: number): ColumnRole => {
    const role = name === label ? "label" : name === group ? "group" : "annotation";
    const cells = Array.from(notes.get(name) as string[], (cell) => cell ?? "");
    const reason = role === "annotation" ? "it describes the samples" : namedBy(role);
    const preview = cells.slice(0, PREVIEW_ROWS);
    return { name, position: at + 1, place: "note", role, reason, preview, ...(role === "annotation" && { cells }) };
  };
  log.roles = log.roles.concat(shown.map(describe));
  const readTable = (): Table => {
    try {
      return read({
        ...settings,
        ...(label && { label: undefined, labelsElsewhere: true }),
        ...(group && { group: undefined }),
      });
    } catch (error) {
      // The option named neither a note nor a line of the table, and a note is far likelier to be meant.
      const by = (["label", "group"] as const).find(
        (name) => name === (error as EvofeatError).option && settings[name],
      );
      if (by === undefined) throw error;
      throw badFile(
        `The samples have no note ${show(settings[by])}.${offer || " Give their labels in a second file."}`,
        by,
      );
    }
  };

  const table = readTable();
  const numbersOf = (name: string, onMissing: (row: number, facts: string) => void): string[] => {
    const cells = notes.get(name) as string[];
    if (cells.length > table.X.rows)
      throw badFile(`The samples' note ${show(name)} does not give one value for each. Use a file of labels.`);
    const values = Array.from({ length: table.X.rows }, (_, row) => cells[row] ?? "");
    for (const [row, value] of values.entries())
      if (isMissing(value))
        onMissing(row, `The samples' note ${show(name)} has no value for ${show(table.ids?.[row] ?? row + 1)}.`);
    return values;
  };
  const unlabelled = (row: number, facts: string): void => {
    const advice = `Pass over such samples with ${option("skipUnlabelled")}.`;
    log.unlabelled.set(row, () => badFile(`${facts} ${advice}`, "skipUnlabelled"));
  };
  const ungrouped = (row: number, facts: string): void =>
    log.fault(row, () => badFile(`${facts} Give the groups in a file of labels.`));
  if (offer && !label && !table.y && !labelsElsewhere && !isNewData(settings))
    log.note(offer.trim(), "label", varying[0]);
  return {
    ...table,
    ...(label && {
      y: numbersOf(label, unlabelled),
      labelSource: `the samples' note ${show(label)}`,
      reading: { ...table.reading, label },
    }),
    ...(group && { groups: numbersOf(group, ungrouped) }),
  };
}

/**
 * `!Sample_source_name_ch1` goes by "source_name_ch1", and the characteristic "grade: 2" by "grade". A name that one
 * sample has twice, as on two lines or in two channels, goes by "grade#1" and "grade#2".
 */
export function sampleNotes(source: Source, encoding: string | undefined): SampleNotes {
  const found = new Map<string, string[][]>();
  const add = (name: string, sample: number, value: string): void => {
    const lists = found.get(name) ?? [];
    const list = lists.find((cells) => cells[sample] === undefined) ?? lists[lists.push([]) - 1];
    list[sample] = value;
    found.set(name, lists);
  };
  let [isSeries, tableLines] = [false, 0];
  for (const line of linesWithNotes(source, encoding)) {
    const text = line.text.replace(/^"/, "");
    if (/^!series_matrix_table_begin/i.test(text)) isSeries = true;
    if (text.trim() !== "" && !text.startsWith("!") && ++tableLines > (isSeries ? 1 : 0)) break;
    if (!text.startsWith("!Sample_")) continue;
    const [title, ...cells] = splitRecord(line, "\t").map(tidy);
    const own = title.slice("!Sample_".length);
    for (const [sample, cell] of cells.entries()) {
      // One line may hold different characteristics for different samples.
      const colon = own.startsWith("characteristics") ? cell.indexOf(":") : -1;
      if (cell !== "") add(colon < 0 ? own : cell.slice(0, colon).trim(), sample, cell.slice(colon + 1).trim());
    }
  }
  if (isSeries && tableLines < 2) {
    throw badFile(
      "This GEO series holds no values: its table is empty, as is usual for sequencing studies. " +
        "Download the table of counts from the series' supplementary files.",
    );
  }
  return new Map(
    [...found].flatMap(([name, lists]) => {
      const distinct = [...new Map(lists.map((cells) => [cells.join("\t"), cells])).values()];
      return distinct.map((cells, at) => [distinct.length > 1 ? `${name}#${at + 1}` : name, cells] as const);
    }),
  );
}

function noteNamed(notes: SampleNotes, column: Column | false | undefined, by: "label" | "group"): string | undefined {
  if (typeof column !== "string") return undefined;
  const wanted = column.replace(/^!?Sample_/, "");
  if (notes.has(wanted)) return wanted;
  const alike = [...notes.keys()].filter((name) =>
    [name, name.replace(/#\d+$/, "")].some((own) => own.toLowerCase() === wanted.toLowerCase()),
  );
  if (alike.length < 2) return alike[0];
  const offers = alike.map((name) => `${show(name)} (${listed([...new Set(notes.get(name))].filter(Boolean), 3)})`);
  throw badFile(`The samples have ${alike.length} notes named ${show(wanted)}. Choose ${offers.join(" or ")}.`, by);
}
