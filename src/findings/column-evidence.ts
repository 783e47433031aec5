import { applyStep } from "../compose/pipeline/model.js";
import { batches } from "../data/batches.js";
import type { Dense } from "../data/dense.js";
import type { Label, Transformer } from "../data/interfaces.js";
import { encodeLabels, pick, rowsByClass } from "../data/labels.js";
import type { View } from "../data/view.js";
import { type ColumnCorrelation, type ColumnStatistics, columnStatistics } from "../evaluation/column-statistics.js";
import { preparationOf } from "../evaluation/model-steps.js";
import type { BaseModel } from "../models/base-model.js";
import type { Evidence, Flag } from "./findings.js";
import type { Subject } from "./subject.js";
import { groupsOf } from "./subject.js";

/** A column is nearly always zero if it is so in this share of the rows, and is no marker of one class. */
const ZERO_SHARE = 0.7;
/** A column that is not zero in this share of one class's rows marks that class, however rare the class is. */
const MARKER_SHARE = 0.8;
const FALSE_DISCOVERY_RATE = 0.05;
const MOST_NAMED = 5;

/** Single-column statistics of some rows, as a model's first steps, such as Normalize and Log, leave their columns. */
export class ColumnEvidence {
  /** The models of those steps. */
  readonly steps: readonly BaseModel[];
  /** The rows after them. */
  readonly view: View;
  readonly #subject: Subject;
  readonly #statistics: readonly (ColumnStatistics | ColumnCorrelation)[] | null;
  readonly #positive: Label | undefined;
  readonly #isMostlyZero: Uint8Array;

  constructor(subject: Subject, rows: readonly number[], model: object) {
    const [given, y] = [subject.view.selectRows(rows), rows.map((row) => subject.y[row])];
    this.steps = preparationOf(model) as BaseModel[];
    this.view = (this.steps as object[] as Transformer[]).reduce(applyStep, given);
    this.#subject = subject;
    const options = { groups: groupsOf(subject, rows), numbers: subject.targets !== null };
    this.#statistics = isTestable(subject, rows) && this.view.complete ? columnStatistics(this.view, y, options) : null;
    const { classes } = encodeLabels(y);
    this.#positive = classes.length === 2 ? classes[1] : undefined;
    this.#isMostlyZero = mostlyZero(
      given,
      rowsByClass(subject.targets ? new Int32Array(rows.length) : pick(subject.classOf, rows), subject.classes.length),
    );
  }

  of(column: number): Evidence | null {
    const own = this.#statistics?.[column];
    if (own === undefined) return null;
    const flags: Flag[] = [];
    if (this.#isMostlyZero[column]) flags.push("nearly always zero");
    if (own.q > FALSE_DISCOVERY_RATE) flags.push("not significant");
    return "auc" in own ? { ...own, aucOf: this.#positive ?? own.highest, flags } : { ...own, flags };
  }

  /** One warning for each flag that some of the picked columns have. */
  warningsOn(picked: readonly number[]): string[] {
    const advice: Record<Flag, string> = {
      "nearly always zero": ", so a few rows decide. Check that they are real, or leave such columns out",
      "not significant": ` when tested alone (q above ${FALSE_DISCOVERY_RATE}). Such a pick may be chance, or may help only beside the others`,
    };
    return (Object.keys(advice) as Flag[]).flatMap((flag) => {
      const names = picked
        .filter((column) => this.of(column)?.flags.includes(flag))
        .map((column) => this.#subject.columnName(column));
      if (names.length === 0) return [];
      const listed = names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ", …" : "");
      return `${names.length} of the ${picked.length} picks (${listed}) ${names.length > 1 ? "are" : "is"} ${flag}${advice[flag]}.`;
    });
  }
}

/** Whether some class has two independent samples among the rows, which a test of a column needs. */
function isTestable({ classOf, groups, targets }: Subject, rows: readonly number[]): boolean {
  if (targets)
    return (
      new Set(rows.map((row) => groups?.[row] ?? row)).size > 2 && rows.some((row) => targets[row] !== targets[rows[0]])
    );
  const classes = new Set(pick(classOf, rows)).size;
  return classes > 1 && new Set(rows.map((row) => `${classOf[row]} ${groups?.[row] ?? row}`)).size > classes;
}

/** For each column, whether it is nearly always zero in the values as they were read. */
function mostlyZero(view: View, byClass: readonly number[][]): Uint8Array {
  const [totals, isMarker] = [new Int32Array(view.columns), new Uint8Array(view.columns)];
  for (const rows of byClass.filter(({ length }) => length > 0)) {
    const [own, filled] = [view.selectRows(rows), new Int32Array(view.columns)];
    if (own.isSparse)
      for (const { indices, values } of own.entries())
        for (let at = 0; at < indices.length; at++) filled[indices[at]] += Number(values[at] !== 0);
    else for (const { rows: batch } of batches(own)) countFilled(batch.toDense(), filled);
    for (let column = 0; column < view.columns; column++) {
      totals[column] += filled[column];
      if (filled[column] >= Math.max(3, MARKER_SHARE * rows.length)) isMarker[column] = 1;
    }
  }
  return isMarker.map((marks, column) => Number(!marks && view.rows - totals[column] >= ZERO_SHARE * view.rows));
}

function countFilled({ rows, columns, values }: Dense, filled: Int32Array): void {
  for (let row = 0, at = 0; row < rows; row++)
    for (let j = 0; j < columns; j++) filled[j] += Number(values[at++] !== 0);
}
