import { basename, resolve } from "node:path";
import { type Command, Option } from "commander";
import Papa from "papaparse";
import { counted, EvofeatError, show } from "../data/errors.js";
import type { Label } from "../data/interfaces.js";
import { encodeLabels } from "../data/labels.js";
import { describeShape } from "../data/shape.js";
import type { Labelled } from "../findings/study.js";
import { type CsvStyle, excelStyle } from "../io/csv/csv-line.js";
import type { Dataset, Role } from "../io/dataset.js";
import { isOfFiles } from "../io/dataset.js";
import { requireWidth } from "../io/model-input.js";
import { badFile, option } from "../io/refusals.js";
import { isMissing } from "../io/table/cells.js";
import { listed } from "../io/table/names.js";
import { countMissing, without } from "../io/table/reshape.js";
import { likelyLabels, refuseMeasuredLabels } from "../io/target.js";
import { type ReadDatasetOptions, readDataset } from "../node/read-dataset.js";
import { imageSize, wholeNumber } from "./flags.js";
import { say } from "./output.js";

/** The readers' options under the command's names. */
export interface InputFlags extends Omit<ReadDatasetOptions, "allowMissing" | "columns" | "labels" | "like"> {
  labels?: string;
  impute?: boolean;
  excel?: boolean;
}

const MOST_CLASSES_SHOWN = 6;
const TEXT_FLAGS = ["encoding", "decimal", "header", "sheet"] as const;

/** `writesCsv` is false for a verb that has no use for --excel. */
export function withInputFlags(command: Command, { writesCsv = true } = {}): Command {
  if (writesCsv)
    command.option("--excel", "write CSV for Excel: a byte order mark, and the input's separator and decimal mark");
  return command
    .optionsGroup("Reading the data (a column is a name, a position from 1, first or last):")
    .option("--label <column>", "the column of labels; for images and spectra: folder, parent or prefix")
    .option(
      "--target [column]",
      "in place of --label, the column of numbers to predict; alone, it is found as labels are",
    )
    .option("--no-target", "the labels are classes, however much they look like measurements")
    .option("--labels <file>", "take the labels from a second file, joined by id")
    .option("--id <column>", "the column that names the rows")
    .option("--group <column>", "rows that share a value here stay on one side of every split")
    .option("--ignore <columns>", "columns to leave out, with commas between", nameList)
    .option("--keep <columns>", "columns to read as measurements, whatever they look like", nameList)
    .option("--classes <labels>", "read only the rows of these classes, with commas between", nameList)
    .option("--skip-unlabelled", "pass over rows that have no label, such as quality controls")
    .option("--sheet <name>", "which sheet of a workbook to read")
    .option(
      "--label-sheet <name>",
      "the sheet that holds the labels, in the file of labels or else in the data's own workbook",
    )
    .option("--transpose", "the file has a column for each example, as expression tables do")
    .option("--impute", "fill missing cells from the training rows")
    .option("--size <WxH>", "scale images to this; for a table, the size of the picture in each row", imageSize)
    .option("--grey", "read images in grey, even where they have colour")
    .option("--series", "each row of the table is a series")
    .option("--channels <count>", "each row is a series of this many channels, one after another", wholeNumber(1))
    .option("--header", "the first line holds names")
    .option("--no-header", "the first line is data")
    .option("--separator <character>", "what stands between cells, or tab", (text) =>
      /^(tab|\\t)$/.test(text) ? "\t" : text,
    )
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices([".", ","]))
    .option("--encoding <name>", "of a text file that is not UTF-8, such as windows-1252");
}

/** Reads the data, and says what it found. */
export async function readInput(path: string, flags: InputFlags, more: ReadDatasetOptions = {}): Promise<Dataset> {
  const { label, target, labels, id, group, ignore, keep, classes, skipUnlabelled, impute } = flags;
  const { sheet, labelSheet, transpose, size, grey, series, channels, header, separator, decimal, encoding } = flags;
  const columns = { label, target, labels, id, group, ignore, keep };
  const layout = { sheet, labelSheet, transpose, size, grey, series, channels, header, separator, decimal, encoding };
  const dataset = await readDataset(path, {
    ...columns,
    ...layout,
    classes,
    skipUnlabelled,
    allowMissing: impute,
    sparse: "auto",
    ...more,
  });
  for (const line of describe(path, dataset, more.like !== undefined)) say(line);
  return dataset;
}

/**
 * Reads a second cohort with the columns of the first. Of the flags, those that choose rows hold for it too, and those on
 * how text is written only where it cannot be read without them. `more.labels` is its own file of labels.
 */
export async function readLike(
  path: string,
  flags: InputFlags,
  first: Dataset,
  more: ReadDatasetOptions = {},
): Promise<Dataset> {
  const { classes, skipUnlabelled, impute, target } = flags;
  const label = typeof target === "string" ? target : flags.label;
  let own: InputFlags = {
    classes,
    skipUnlabelled,
    impute,
    label: more.labels || isOfFiles(first.format) ? label : undefined,
  };
  const like = {
    ...first.reading,
    features: first.X.columns,
    ...(flags.labels && typeof label === "string" && { label }),
  };
  const options = { columns: first.featureNames, like, size: first.imageSize, sharedOnly: true, ...more };
  for (;;) {
    try {
      const dataset = await readInput(path, own, options);
      requireWidth(dataset, { featureCount: first.X.columns });
      const unlabelled =
        more.label === false
          ? -1
          : (dataset.y?.findIndex((cell) => isMissing(String(cell)) && !first.y?.includes(cell)) ?? -1);
      if (unlabelled < 0) return dataset;
      const row = dataset.ids ? show(dataset.ids[unlabelled]) : `Row ${unlabelled + 1}`;
      throw badFile(
        `${path}: ${row} has no label. Fill it in, or pass over such rows with ${option("skipUnlabelled")}.`,
        "skipUnlabelled",
      );
    } catch (error) {
      const needed = TEXT_FLAGS.find((name) => name === (error as EvofeatError).option);
      if (needed === undefined || flags[needed] === undefined || own[needed] !== undefined) throw error;
      own = { ...own, [needed]: flags[needed] };
    }
  }
}

/** Both datasets in the columns that they share, with a word on what each lost. `other` was read by `readLike`. */
export function inSharedColumns<First extends Dataset, Other extends Dataset>(
  first: First,
  other: Other,
  path: string,
): [First, Other] {
  const { absent = [], spare = 0 } = other.unshared ?? {};
  if (absent.length + spare === 0) return [first, other];
  const lost = new Set(absent);
  const featureNames = first.featureNames?.filter((_, column) => !lost.has(column));
  if (lost.size > 0 && (first.imageSize || first.series))
    throw badFile(
      `${path} lacks ${counted(lost.size, "column")}, and pictures and series need all of theirs. Give it the same columns.`,
    );
  const note = `The fit uses the ${counted(first.X.columns - lost.size, "column")} that both files have. The training data loses ${lost.size}, and ${basename(resolve(path))} loses ${spare}.`;
  say(note);
  const narrowed = <Own extends Dataset>(own: Own): Own => {
    const X = without(own.X, new Set(), lost);
    return {
      ...own,
      X,
      featureNames,
      missing: countMissing(X),
      notes: [...own.notes, note],
      reading: { ...own.reading, features: X.columns },
    };
  };
  return [narrowed(first), narrowed(other)];
}

export function csvStyle(dataset: Dataset, { excel }: InputFlags): CsvStyle | undefined {
  return excel ? excelStyle(dataset) : undefined;
}

export function requireLabels(dataset: Dataset, flags: InputFlags): Labelled {
  refuseMeasuredLabels(dataset, flags);
  if (dataset.y !== undefined) return dataset as Labelled;
  const likely = dataset.numbers ? undefined : likelyLabels(dataset);
  const advice =
    dataset.format === "spectra"
      ? "Put each class's spectra in a folder of its own"
      : dataset.format === "images"
        ? "Put each class's images in a folder of its own, or start each file's name with its class"
        : `Name their ${dataset.reading?.transpose ? "line or note" : "column"} with ${dataset.numbers ? "--target" : "--label"}`;
  throw new EvofeatError(
    "INVALID_LABELS",
    `No labels were found. ${advice}, or give a file of them with --labels${dataset.format === "xlsx" ? " or a sheet with --label-sheet" : ""}.${likely ? ` The column ${show(likely.name || likely.position)} looks like classes.` : ""}`,
    {
      option: "label",
    },
  );
}

/** A list with commas between, which may be given again. An item in double quotes may hold commas. */
function nameList(text: string, earlier: readonly string[] = []): string[] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: "," });
  return [
    ...earlier,
    ...(errors.length === 0 && data.length === 1 ? data[0] : text.split(",")).map((item) => item.trim()),
  ];
}

function describe(path: string, dataset: Dataset, isNew: boolean): string[] {
  const { X, y, labelSource, groups, imageSize: size, series, missing, notes } = dataset;
  const channels = series?.channels ?? 1;
  const facts = [
    counted(X.rows, "row"),
    counted(X.columns, "column") +
      (size
        ? ` (${size.width}x${size.height} pixels${size.channels === 3 ? " in colour" : ""})`
        : series
          ? ` (${describeShape({ kind: "series", channels, length: X.columns / channels })})`
          : ""),
  ];
  if (groups) facts.push(counted(new Set(groups).size, "group"));
  if (missing > 0) facts.push(counted(missing, "missing cell"));
  const known = y?.filter((label) => !isNew || !isMissing(String(label))) ?? [];
  const [kind, describeAll] = dataset.numbers ? ["Target", describeNumbers] : ["Labels", describeClasses];
  const labels = known.length > 0 ? [`${kind} from ${labelSource}: ${describeAll(known)}.`] : [];
  return [`Read ${path}: ${facts.join(", ")}.`, ...labels, ...describeRoles(dataset), ...notes];
}

/** Such as `Roles of the other columns: id "sample"; label "kind"; left out "X".` */
function describeRoles({ roles = [] }: Dataset): string[] {
  const own = roles.filter(({ place, role }) => place === "column" || place === "line" || role === "group");
  const parts = (["id", "label", "target", "group", "annotation", "left-out"] satisfies Role[]).flatMap((role) => {
    const names = own.filter((column) => column.role === role).map(({ name, position }) => name || position);
    return names.length > 0 ? `${role.replace("-", " ")} ${listed(names, 5)}` : [];
  });
  return parts.length > 0 ? [`Roles of the other columns: ${parts.join("; ")}.`] : [];
}

function describeNumbers(y: readonly Label[]): string {
  const { classes } = encodeLabels(y);
  return `${counted(y.length, "number")} from ${classes[0]} to ${classes.at(-1)}`;
}

function describeClasses(y: readonly Label[]): string {
  const { classes, counts } = encodeLabels(y);
  const total = counted(classes.length, "class", "classes");
  if (classes.length <= MOST_CLASSES_SHOWN)
    return `${total}, ${classes.map((label, at) => `${show(label)} (${counts[at]})`).join(", ")}`;
  const sorted = counts.toSorted();
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  return `${total} of ${least === most ? "" : `${least} to `}${counted(most, "row")}`;
}
