import { range } from "../../../data/dense.js";
import { countClasses, pick, rowsByClass } from "../../../data/labels.js";
import type { Random } from "../../../data/random.js";
import type { Partition } from "../../discriminant/provenance.js";

/** These caps keep an individual's cost from growing with the rows, or with the square of the classes. */
const MOST_VALIDATION_ROWS = 256;
const MOST_VALIDATION_CLASSES = 40;

/** How a BEFE replicate draws its share of the training rows. */
export interface Resampling {
  readonly by: "classes" | "rows";
  readonly share: number;
}

interface Labelled {
  readonly classOf: Int32Array;
  readonly classCount: number;
  readonly groupOf: Int32Array | null;
}

/** Sections 2.3.2 and 3.1: up to `perClass` validation rows a class, and what is left for fitting. */
export function partitionRows(
  labelled: Labelled,
  perClass: number,
  resampling: Resampling | null,
  random: Random,
): Partition {
  const { classOf, classCount, groupOf } = labelled;
  const all = range(classOf.length);
  if (resampling?.by !== "classes") {
    const wanted = (count: number): number =>
      resampling === null ? perClass : Math.max(perClass, count - Math.ceil(resampling.share * count));
    const { kept, withheld } = withhold(
      labelled,
      all,
      wanted,
      random,
      resampling === null ? MOST_VALIDATION_ROWS : all.length,
    );
    return { fitting: kept, prototype: kept, validation: limit(labelled, withheld, perClass, random) };
  }
  // Both sides need two classes: one to have any between-class scatter, the other to have any wrong answer.
  const chosenCount = Math.min(classCount - 2, Math.max(2, Math.round(resampling.share * classCount)));
  const place = random.shuffle(range(classCount));
  const judged = all.filter(
    (row) => place[classOf[row]] >= Math.max(chosenCount, classCount - MOST_VALIDATION_CLASSES),
  );
  const { kept, withheld } = withhold(labelled, judged, () => perClass, random, MOST_VALIDATION_ROWS);
  const validation = limit(labelled, withheld, perClass, random);
  const chosen = all.filter((row) => place[classOf[row]] < chosenCount);
  if (groupOf === null) return { fitting: chosen, prototype: kept, validation };
  const seen = new Set(pick(groupOf, validation));
  const apart = chosen.filter((row) => !seen.has(groupOf[row]));
  // Where the validation groups hold every row of the chosen classes, there is no honest validation to be had.
  if (new Set(pick(classOf, apart)).size < 2)
    return { fitting: chosen, prototype: kept, validation: new Int32Array(0) };
  return { fitting: apart, prototype: kept, validation };
}

/**
 * Sets whole groups aside, in random order, while some class of theirs has given fewer than `wanted` of its rows and
 * fewer than `most` rows are aside. Every class keeps a row.
 */
function withhold(
  { classOf, classCount, groupOf }: Labelled,
  rows: Int32Array,
  wanted: (count: number) => number,
  random: Random,
  most: number,
): { kept: Int32Array; withheld: Int32Array } {
  const counts = countClasses(pick(classOf, rows), classCount);
  const taken = new Int32Array(classCount);
  const aside = new Set<number>();
  const ids = groupOf === null ? range(rows.length) : pick(groupOf, rows);
  for (const places of random.shuffle(rowsByClass(ids, ids.reduce((top, id) => Math.max(top, id)) + 1))) {
    const classes = places.map((at) => classOf[rows[at]]);
    if (aside.size >= most || !classes.some((own) => taken[own] < wanted(counts[own]))) continue;
    for (const own of classes) taken[own]++;
    if (classes.some((own) => taken[own] === counts[own])) for (const own of classes) taken[own]--;
    else for (const at of places) aside.add(rows[at]);
  }
  return { kept: rows.filter((row) => !aside.has(row)), withheld: rows.filter((row) => aside.has(row)) };
}

/** At most `perClass` of each class among the rows, and at most the cap in all. */
export function limit(
  labelled: Omit<Labelled, "groupOf">,
  rows: Int32Array,
  perClass: number,
  random: Random,
): Int32Array {
  const taken = new Int32Array(labelled.classCount);
  const few = random.shuffle(rows.slice()).filter((row) => taken[labelled.classOf[row]]++ < perClass);
  return few.slice(0, MOST_VALIDATION_ROWS).sort();
}
