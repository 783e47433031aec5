import { isList } from "../data/dense.js";
import { EvofeatError, show } from "../data/errors.js";
import type { Training } from "../data/fit.js";
import { countClasses, pick, type Split } from "../data/labels.js";
import { numbersOf } from "../data/measured.js";

/** Copies the splits, refuses any that would leak or could not be fitted, and warns of classes that one lacks. */
export function checkSplits(splits: readonly unknown[], training: Training): Split[] {
  const { groupOf, warnings } = training;
  const { classOf, classes } = training.target;
  const untrained = new Set<number>();
  const checked = Array.from(splits, (split, index) => {
    const name = `Split ${index + 1}`;
    const [train, test] = (["train", "test"] as const).map((side) => rowsOf(split, side, name, classOf.length));

    const unitOf = (row: number): number => groupOf?.[row] ?? row;
    const trained = new Set(train.map(unitOf));
    const leaked = test.find((row) => trained.has(unitOf(row)));
    if (leaked !== undefined) {
      throw invalid(
        train.includes(leaked)
          ? `${name} both trains on row ${leaked} and tests it. Keep each row on one side.`
          : `${name} tests row ${leaked} and trains on another row of its group. Make the splits with stratifiedFolds(y, { groups }).`,
      );
    }

    const counts = countClasses(pick(classOf, train), classes.length);
    const values = numbersOf(training.target);
    if (values && train.every((row) => values[row] === values[train[0]])) {
      throw new EvofeatError(
        "INVALID_LABELS",
        `${name} trains on one value only, ${values[train[0]]}. To be evaluated, y needs more rows with other values.`,
      );
    }
    if (values === null && counts.includes(train.length)) {
      throw new EvofeatError(
        "INVALID_LABELS",
        `${name} trains on one class only, ${show(classes[classOf[train[0]]])}. ` +
          `To be evaluated, two classes need at least two ${groupOf === null ? "rows" : "groups"} each, in different folds.`,
      );
    }
    for (const row of test) if (counts[classOf[row]] === 0) untrained.add(classOf[row]);
    return { train, test };
  });
  if (untrained.size > 0) {
    const [first] = untrained;
    const others = untrained.size > 1 ? ` (and ${untrained.size - 1} more)` : "";
    warnings.push(
      `Class ${show(classes[first])}${others} is tested by a split that has no training row of it. Those rows count as errors.`,
    );
  }
  return checked;
}

function rowsOf(split: unknown, side: keyof Split, name: string, rowCount: number): number[] {
  const list = (split as Partial<Split> | null)?.[side];
  if (!isList(list) || list.length === 0) {
    throw invalid(`${name} has no ${side} rows. Each split is { train, test }, two lists of row indices.`);
  }
  return Array.from(list, (row) => {
    if (Number.isInteger(row) && row >= 0 && row < rowCount) return row;
    throw invalid(`${name} has ${show(row)} among its ${side} rows. Use row indices from 0 to ${rowCount - 1}.`);
  });
}

function invalid(message: string): EvofeatError {
  return new EvofeatError("INVALID_OPTION", message);
}
