import CRC32 from "crc-32";
import { withCopiesGrouped } from "../data/copies.js";
import { counted, EvofeatError, show } from "../data/errors.js";
import type { Label } from "../data/interfaces.js";
import type { Split } from "../data/labels.js";
import { encodeLabels } from "../data/labels.js";
import { encodeMeasured } from "../data/measured.js";
import { PLAIN } from "../data/shape.js";
import { compressLine, isSparseLine, type SparseLine } from "../data/sparse.js";
import { finish } from "../data/steps.js";
import { View } from "../data/view.js";
import type { Dataset } from "../io/dataset.js";
import { isOfFiles } from "../io/dataset.js";
import { stackRows } from "../io/table/reshape.js";
import { foldsOf, perClassSplits } from "../scoring/splits.js";
import type { Design } from "./findings.js";

export type Labelled = Dataset & { readonly y: Label[] };

export interface SplitFlags {
  folds?: number;
  trainPerClass?: number;
  repeats?: number;
  seed?: number;
}

/** The rows to evaluate on, and how they are split. */
export interface Study {
  /** With a second cohort, the training rows and then the cohort's. */
  readonly dataset: Labelled;
  readonly splits: Split[];
  readonly design: Design;
  /** Reasons to doubt that the two sides of a split are independent. */
  readonly leaks: string[];
}

const DEFAULT_FOLDS = 5;

export function splitStudy(
  dataset: Labelled,
  { folds: given, trainPerClass: train, repeats, seed }: SplitFlags,
): Study {
  const { X, y } = dataset;
  if (train !== undefined) {
    const splits = perClassSplits(y, { train, repeats, seed });
    return { dataset, splits, design: { kind: "per-class", train, repeats: splits.length }, leaks: [] };
  }
  const groupOf = dataset.groups ? encodeLabels(dataset.groups).classOf : null;
  const target = dataset.numbers ? encodeMeasured(y, y.length) : encodeLabels(y);
  const table = { view: View.of(X), shape: PLAIN, target, groupOf };
  const groups = finish(withCopiesGrouped(table)).groupOf ?? undefined;
  const folds = given ?? Math.max(2, Math.min(DEFAULT_FOLDS, groups ? new Set(groups).size : y.length));
  const splits = foldsOf(target, { folds, repeats, groups, seed });
  return { dataset, splits, design: { kind: "folds", folds, repeats: repeats ?? 1 }, leaks: [] };
}

/** One split, which trains on all of `training` and tests all of `cohort`. The two have the same columns. */
export function cohortStudy(training: Labelled, cohort: Labelled, name: string): Study {
  const [known, tested] = inOneType(training.y, cohort.y);
  const classes = new Set(known);
  if (!training.numbers && !tested.some((label) => classes.has(label))) {
    throw new EvofeatError(
      "INVALID_LABELS",
      `No label of ${name}, such as ${show(tested[0])}, is among the training labels, such as ${show(known[0])}. Write the classes alike in both.`,
    );
  }
  const rows = [...known, ...tested].map((_, row) => row);
  const idsOf = ({ ids, y }: Labelled): string[] => ids ?? y.map((_, row) => `row ${row + 1}`);
  // Two files may each number their patients from 1, so a group never reaches across them. `overlaps` warns instead.
  const groupsOf = ({ groups, y }: Labelled, side: string): string[] =>
    y.map((_, row) => `${side} ${groups?.[row] ?? row + 1}`);
  const dataset: Labelled = {
    ...training,
    X: stackRows([training.X, cohort.X]),
    y: [...known, ...tested],
    ids: [...idsOf(training), ...idsOf(cohort)],
    idHeading: cohort.ids ? cohort.idHeading : "row",
    groups: training.groups && [...groupsOf(training, "training"), ...groupsOf(cohort, "test")],
    missing: training.missing + cohort.missing,
  };
  const splits = [{ train: rows.slice(0, known.length), test: rows.slice(known.length) }];
  return { dataset, splits, design: { kind: "cohort", name }, leaks: overlaps(training, cohort, name) };
}

/** One file's labels may all be numbers, where the other's include a word. */
function inOneType(first: Label[], second: Label[]): [Label[], Label[]] {
  return typeof first[0] === typeof second[0] ? [first, second] : [first.map(String), second.map(String)];
}

function overlaps(training: Labelled, cohort: Labelled, name: string): string[] {
  const copies = countCopies(training, cohort);
  if (copies > 0) {
    return [
      `${name} has ${counted(copies, "row")} equal to a training row. Such rows are not held out, and make the score too high. Remove them from one file.`,
    ];
  }
  // A file's id is its path within its own folder, which says nothing across folders.
  const kinds = isOfFiles(training.format) ? (["groups"] as const) : (["groups", "ids"] as const);
  return kinds.flatMap((kind) => {
    const trained = new Set(training[kind]?.map(String));
    const shared = [...new Set(cohort[kind]?.map(String))].filter((id) => id !== "" && trained.has(id));
    if (shared.length === 0) return [];
    const what = counted(shared.length, kind === "ids" ? "id" : "group");
    return `${name} shares ${what} with the training data, such as ${show(shared[0])}. If these are the same subjects, the score is too high: keep each in one file.`;
  });
}

/** The rows of `cohort` that equal a row of `training`. */
function countCopies(training: Labelled, cohort: Labelled): number {
  const linesOf = ({ X }: Labelled): SparseLine[] =>
    View.of(X).lines.map((line) => (isSparseLine(line) ? line : compressLine(line as Float64Array)));
  const digestOf = ({ indices, values }: SparseLine): string =>
    [indices, values]
      .map(({ buffer, byteOffset, byteLength }) => CRC32.buf(new Uint8Array(buffer, byteOffset, byteLength)))
      .join();
  const trained = new Map(linesOf(training).map((line) => [digestOf(line), line.values]));
  return linesOf(cohort).filter((line) =>
    trained.get(digestOf(line))?.every((value, at) => Object.is(value, line.values[at])),
  ).length;
}
