import { range } from "../data/dense.js";
import type { Data, ImageSize, Label, Labels, SeriesOptions } from "../data/interfaces.js";
import { countClasses, type Encoded, encodeLabels, pick } from "../data/labels.js";
import { checkNumbers } from "../data/measured.js";
import { toView } from "../data/to-view.js";
import type { View } from "../data/view.js";
import type { Dataset } from "../io/dataset.js";
import { placeName } from "../io/table/names.js";

/** A reader's dataset, or as much of one as the caller has. */
export interface StudyData
  extends Partial<Pick<Dataset, "labelSource" | "missing" | "notes" | "roles" | "numbers" | "series" | "idHeading">> {
  readonly X: Data;
  readonly y: Labels;
  readonly featureNames?: readonly string[] | null;
  readonly ids?: Labels | null;
  readonly groups?: Labels | null;
  readonly imageSize?: ImageSize | null;
}

/** The data that findings are about, checked and with its labels encoded in reading order. */
export interface Subject extends Encoded {
  /** A regression's targets. Its classes are then the thirds of the rows by those, and serve only for drawing. */
  readonly targets: Float64Array | null;
  /** What the methods were fitted on. */
  readonly y: Labels;
  readonly view: View;
  readonly groups: Labels | null;
  readonly featureNames: readonly string[] | null;
  readonly imageSize: ImageSize | null;
  readonly series: SeriesOptions | undefined;
  rowName(row: number): string;
  columnName(column: number): string;
}

export function subjectOf({ X, y, featureNames, ids, groups, imageSize, series, numbers }: StudyData): Subject {
  const view = toView(X, { missing: true });
  const targets = numbers ? checkNumbers(y, view.rows) : null;
  return {
    ...(targets ? inThirds(targets) : inReadingOrder(encodeLabels(y, view.rows))),
    targets,
    y,
    view,
    groups: groups ?? null,
    featureNames: featureNames ?? null,
    imageSize: imageSize ?? null,
    series,
    rowName: (row) => readable(ids?.[row] ?? `row ${row + 1}`),
    columnName: (column) => readable(featureNames?.[column] ?? placeName(column, view.columns, series)),
  };
}

/** The groups of some rows, as a fit takes them. */
export function groupsOf({ groups }: Subject, rows: readonly number[]): Label[] | undefined {
  return groups ? rows.map((row) => groups[row]) : undefined;
}

/** Users' text without the characters that XML forbids, which would make a saved plot unreadable. */
export function readable(text: Label): string {
  return String(text).replace(/[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu, " ");
}

/** Enough digits for a plot. */
export function rounded(value: number): number {
  return Number(value.toPrecision(5));
}

function inThirds(targets: Float64Array): Encoded {
  const classOf = new Int32Array(targets.length);
  const order = range(targets.length).sort((a, b) => targets[a] - targets[b]);
  for (const [place, row] of order.entries()) classOf[row] = Math.floor((3 * place) / order.length);
  return { classes: ["lowest third", "middle third", "highest third"], classOf, counts: countClasses(classOf, 3) };
}

/** Names in the order that people expect, with "s2" before "s10". */
function inReadingOrder(encoded: Encoded): Encoded {
  if (typeof encoded.classes[0] !== "string") return encoded;
  const classes = (encoded.classes as string[]).toSorted(new Intl.Collator("en", { numeric: true }).compare);
  const placeOf = new Map<Label, number>(classes.map((label, place) => [label, place]));
  const places = encoded.classes.map((label) => placeOf.get(label) as number);
  const classOf = pick(places, encoded.classOf);
  return { classes, classOf, counts: countClasses(classOf, classes.length) };
}
