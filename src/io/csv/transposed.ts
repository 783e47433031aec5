import { counted, show } from "../../data/errors.js";
import { type Column, type ColumnRole, namedBy } from "../dataset.js";
import { isNewData, type Settings } from "../read-log.js";
import { badFile, checkShape, option } from "../refusals.js";
import type { Line } from "../source.js";
import { isMissing, isNumber, isText, kindOfText, tidy } from "../table/cells.js";
import { CORNER_WORD, FEATURE_ANNOTATION, ID_NAME } from "../table/headings.js";
import { columnsNamed, findColumn, listed, type Names, numberKey, patternOf, rejoined } from "../table/names.js";
import { PREVIEW_ROWS } from "../table/role-report.js";
import type { Field, Verdict } from "../table/roles.js";
import type { Layout } from "./layout.js";
import type { Mapping } from "./plan.js";
import { splitRecord } from "./records.js";
import type { Variant } from "./variants.js";

/** How many of the columns beside the samples are tried as the features' names. */
const MOST_CANDIDATES = 8;

/** One line a feature. The header names the samples, and the other columns name or describe the features. */
export function planByLine(layout: Layout, records: Iterable<Line>, settings: Settings, variant: Variant): Mapping {
  const { separator, width, header, sample } = layout;
  const heads = Array.from({ length: width }, (_, at) => header?.[at]);
  const [ignore, keep] = [settings.ignore, settings.keep].map((columns) => rejoined(columns ?? [], heads));
  const verdicts = judgeColumns(layout, heads, { ...settings, ignore, keep }, variant);
  const samples = [...heads.keys()].filter((at) => !verdicts.has(at));
  const places = heads.map(() => -1);
  for (const [row, at] of samples.entries()) places[at] = row;

  const candidates = [...verdicts].filter(([, { suggested }]) => suggested === "id").map(([at]) => at);
  const namesIn = new Map(candidates.slice(0, MOST_CANDIDATES).map((at) => [at, [] as string[]]));
  const lines: { number: number; text: Field["text"]; start: string }[] = [];
  for (const record of records) {
    const cells = splitRecord(record, separator);
    for (const [at, names] of namesIn) names.push(tidy(cells[at] ?? ""));
    const values = samples.map((at) => cells[at] ?? "");
    const start = tidy(`[${values.slice(0, PREVIEW_ROWS).join("\n")}]`);
    checkShape(samples.length, lines.push({ number: record.number, text: kindOfText(values), start }) - 1);
  }
  requirePromise(variant, lines.length, width);
  const nameAt = chooseNames(namesIn, heads, settings);
  const names = namesIn.get(nameAt);
  const fields = lines.map(({ number, text }, at): Field => {
    if (names === undefined) return { text };
    if (names[at] === "") return { name: `line ${number}` };
    const isNote = at < (variant.annotationLines ?? 0) && !text;
    const declared = isNote ? ({ role: "annotation", reason: "it describes the samples" } as const) : undefined;
    return { name: names[at], text, declared };
  });

  const { log } = settings;
  for (const [at, { role, reason }] of verdicts) {
    const preview = sample.slice(0, PREVIEW_ROWS).map(({ cells }) => tidy(cells[at] ?? ""));
    const verdict: Pick<ColumnRole, "role" | "reason"> =
      at === nameAt ? { role: "id", reason: "it names the features" } : { role, reason };
    log.roles.push({ name: heads[at], position: at + 1, place: "column", ...verdict, preview });
  }
  const annotations = [...verdicts].filter(([at, { role }]) => at !== nameAt && role === "annotation");
  if (annotations.length > 0)
    log.note(`Passed over the annotations in ${listed(annotations.map(([at]) => heads[at] || at + 1))}.`);
  if (nameAt !== candidates[0] && settings.id === undefined)
    log.note(`Column ${show(heads[nameAt] || nameAt + 1)} names the features.`);
  else if (
    heads[nameAt] &&
    settings.id === undefined &&
    !settings.labelCells &&
    names?.every(isNumber) &&
    !CORNER_WORD.test(heads[nameAt]) &&
    !isNewData(settings)
  )
    log.note(
      `The numbers in ${show(heads[nameAt])} name the features. If that column is a sample, name it with ${option("keep")}.`,
      "keep",
      heads[nameAt],
    );
  noteOddSample(samples, heads, settings);

  const isLine = (column: Column): boolean => columnsNamed(heads, column).length === 0;
  return {
    rows: samples.length,
    fields,
    places,
    hasIds: header !== undefined,
    firstCells: (field) => lines[field].start.slice(1, -1).split("\n").map(tidy),
    ids: header && samples.map((at) => header[at]),
    settings: { ...settings, id: undefined, ignore: ignore.filter(isLine), keep: keep.filter(isLine) },
    reading: { id: heads[nameAt], aside: [...verdicts.keys()].flatMap((at) => (at !== nameAt && heads[at]) || []) },
  };
}

/** A verdict for each column that is no sample. Those that could name the features are suggested as the id. */
function judgeColumns(
  { sample, header }: Layout,
  heads: Names,
  settings: Settings,
  variant: Variant,
): Map<number, Verdict> {
  const named = (columns: readonly Column[] = []): Set<number> =>
    new Set(columns.flatMap((column) => columnsNamed(heads, column)));
  const [ignored, kept, remembered] = [settings.ignore, settings.keep, settings.like?.aside].map(named);
  const id = settings.id === undefined ? undefined : findColumn(heads, settings.id, "id");
  const body = sample.slice(variant.annotationLines ?? 0);
  const isWorded = heads.map((_, at) => kindOfText(body.map(({ cells }) => cells[at] ?? "")) !== undefined);
  // Some tables follow each sample with a column of flags. In the others, words end the annotations at the left.
  const isInterleaved = isWorded.slice(Math.floor(heads.length / 2) + 1, -1).includes(true);
  const lastWorded = isInterleaved ? -1 : isWorded.lastIndexOf(true, heads.length / 2);
  const patterns = new Map<string, number>();
  for (const pattern of heads.map((head) => patternOf(head ?? "")))
    patterns.set(pattern, (patterns.get(pattern) ?? 0) + 1);
  const isListed = (head: string): boolean =>
    settings.labelCells?.has(head) === true && !settings.labelHeadings?.includes(head);
  const isLettered = (head: string): boolean =>
    /[ _.-][A-Z]$/.test(head) && heads.some((other) => other !== head && other?.slice(0, -1) === head.slice(0, -1));
  const isSampleLike = (head = ""): boolean =>
    isListed(head) || isLettered(head) || (/\d/.test(head) && Number(patterns.get(patternOf(head))) > 1);

  const reasonFor = (head: string | undefined, at: number): string | undefined => {
    if (at === id) return namedBy("id");
    if (kept.has(at)) return undefined;
    if (at < (variant.annotationColumns ?? 0)) return "the format says so";
    if (isWorded[at]) return "it holds words";
    if (variant.promised || header === undefined) return undefined;
    if (at === 0 && !isSampleLike(head)) return "it comes first";
    if (isListed(head ?? "")) return undefined;
    // As in MaxQuant's "4;2", a list of numbers is no measurement, even where some lists have one.
    if (body.some(({ cells }) => /^[\d.]+(;[\d.]+)+$/.test(cells[at] ?? ""))) return "it holds lists";
    if (head === "" && body.every(({ cells }) => isMissing(cells[at] ?? ""))) return "it is empty";
    if (FEATURE_ANNOTATION.test(head ?? "") || /[ _.]id$/i.test(head ?? "")) return "its name says so";
    if (remembered.has(at) && !isSampleLike(head)) return "so it was in the training file";
    return at < lastWorded && !isSampleLike(head) ? "it stands among annotations" : undefined;
  };
  const verdicts = new Map<number, Verdict>();
  for (const [at, head] of heads.entries()) {
    const reason = reasonFor(head, at);
    const mayName = id === undefined ? at === 0 || isWorded[at] || /id$/i.test(head ?? "") : at === id;
    if (ignored.has(at) && at !== id) verdicts.set(at, { role: "left-out", reason: namedBy("ignore") });
    else if (reason !== undefined)
      verdicts.set(at, { role: "annotation", reason, suggested: mayName ? "id" : undefined });
  }
  return verdicts;
}

/** The column that holds most of a model's names. For training data the usual one, unless only another is unique. */
function chooseNames(namesIn: ReadonlyMap<number, readonly string[]>, heads: Names, settings: Settings): number {
  const { columns, allColumns = columns, like } = settings;
  const candidates = [...namesIn.keys()];
  const names = (at: number): readonly string[] => namesIn.get(at) ?? [];
  const isCounter = (at: number): boolean =>
    /^(unnamed: 0)?$/i.test(heads[at] ?? "") && names(at).every((name, line) => +name === +names(at)[0] + line);
  const usual =
    candidates.find((at) => heads[at] !== undefined && heads[at] === like?.id) ??
    candidates.find((at) => (at === 0 || ID_NAME.test(heads[at] ?? "")) && names(at).some(isText)) ??
    candidates.find((at) => !isCounter(at)) ??
    candidates[0];
  if (usual === undefined) return -1;
  const ordered = [usual, ...candidates];
  if (allColumns !== undefined) {
    const wanted = new Set(allColumns.map(numberKey));
    const shared = ordered.map((at) => new Set(names(at).filter((name) => wanted.has(numberKey(name)))).size);
    return ordered[shared.indexOf(Math.max(...shared))];
  }
  const isUnique = (at: number): boolean =>
    new Set(names(at)).size === names(at).length && (at === usual || !(names(at).some(isMissing) || isCounter(at)));
  return ordered.find(isUnique) ?? usual;
}

/** Where all the samples are numbered alike, a column at either end with a word for its name may be an annotation. */
function noteOddSample(samples: readonly number[], heads: Names, { log, labelCells, keep }: Settings): void {
  const names = samples.map((at) => heads[at] ?? "");
  const odd = names.filter((name) => !/\d/.test(name) && !keep?.includes(name));
  if (
    labelCells ||
    odd.length === 0 ||
    4 * odd.length > names.length ||
    !(odd[0] === names[0] || odd.at(-1) === names.at(-1))
  )
    return;
  log.note(
    `Unlike the other samples, ${listed(odd)} ${odd.length > 1 ? "have" : "has"} no number. ` +
      `Leave out any column that is no sample with ${option("ignore")}.`,
    "ignore",
    odd[0],
  );
}

function requirePromise(
  { promised, annotationColumns = 0, annotationLines = 0 }: Variant,
  lines: number,
  width: number,
): void {
  const [features, samples] = [lines - annotationLines, width - annotationColumns];
  if (promised === undefined || (promised[0] === features && promised[1] === samples)) return;
  throw badFile(
    `Line 2 says ${counted(promised[0], "feature")} and ${counted(promised[1], "sample")}, but the file has ${features} ` +
      `and ${samples}. Check that it was saved whole, or correct that line.`,
  );
}
