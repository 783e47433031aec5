import { applyStep } from "../compose/pipeline/model.js";
import { sum } from "../data/dense.js";
import type { Label, Labels, Transformer } from "../data/interfaces.js";
import { encodeLabels } from "../data/labels.js";
import { encodeMeasured } from "../data/measured.js";
import { toView } from "../data/to-view.js";
import type { View } from "../data/view.js";
import { type ColumnCorrelation, type ColumnStatistics, columnStatistics } from "../evaluation/column-statistics.js";
import { preparationOf } from "../evaluation/model-steps.js";
import { placeName } from "../io/table/names.js";
import type { BaseModel } from "../models/base-model.js";
import type { Labelled } from "./input.js";
import type { Cell } from "./output.js";

/** A column is nearly always zero if it is so in this share of the rows, and is no marker of one class. */
const ZERO_SHARE = 0.7;
/** A column that is not zero in this share of one class's rows marks that class, however rare the class is. */
const MARKER_SHARE = 0.8;
export const FALSE_DISCOVERY_RATE = 0.05;
const MOST_NAMED = 5;

export type Flag = "nearly always zero" | "not significant";

/** What the data says of one column, taken alone. */
export type Evidence = (ColumnStatistics | ColumnCorrelation) & { readonly name: string; readonly flags: Flag[] };

/** Single-column statistics of a dataset, as a model's first steps, such as Normalize and Log, leave its columns. */
export class ColumnEvidence {
  readonly classes: readonly Label[];
  /** The methods that were applied first. */
  readonly steps: string[];
  /** Null where every class has one row or group, so that nothing can be tested. */
  readonly statistics: readonly (ColumnStatistics | ColumnCorrelation)[] | null;
  readonly isOfNumbers: boolean;
  readonly #dataset: Labelled;
  readonly #given: View;
  readonly #classOf: Int32Array;
  readonly #counts: Int32Array;

  constructor(dataset: Labelled, model: object | null) {
    const { X, y, groups, numbers = false } = dataset;
    const { classes, classOf, counts } = numbers ? encodeMeasured(y, y.length) : encodeLabels(y);
    this.isOfNumbers = numbers;
    const steps = (model === null ? [] : preparationOf(model)) as (BaseModel & Transformer)[];
    this.#given = toView(X, { missing: true });
    const view = steps.reduce(applyStep, this.#given);
    this.classes = classes;
    this.steps = steps.map(({ method }) => method);
    this.statistics =
      countSamples(classOf, groups) > (numbers ? 2 : classes.length)
        ? columnStatistics(view, y, { groups, numbers })
        : null;
    this.#dataset = dataset;
    this.#classOf = classOf;
    this.#counts = counts;
  }

  nameOf(column: number): string {
    return this.#dataset.featureNames?.[column] ?? placeName(column, this.#dataset.X.columns, this.#dataset.series);
  }

  of(column: number): Evidence | null {
    const own = this.statistics?.[column];
    if (own === undefined) return null;
    const flags: Flag[] = [];
    if (this.#isNearlyAlwaysZero(column)) flags.push("nearly always zero");
    if (own.q > FALSE_DISCOVERY_RATE) flags.push("not significant");
    return { name: this.nameOf(column), ...own, flags };
  }

  header(): string[] {
    if (this.isOfNumbers) return ["correlation", "p", "q", "flags"];
    return ["highest", ...this.classes.map((label) => `mean(${label})`), "f", "p", "q", "auc", "flags"];
  }

  /** The CSV cells under `header`. */
  cells(column: number): Cell[] {
    const found = this.of(column);
    if (found === null) return this.header().map(() => undefined);
    if ("correlation" in found) return [found.correlation, found.p, found.q, found.flags.join("; ")];
    return [found.highest, ...found.means, found.f, found.p, found.q, found.auc, found.flags.join("; ")];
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
        .map((column) => this.nameOf(column));
      if (names.length === 0) return [];
      const listed = names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ", …" : "");
      return `${names.length} of the ${picked.length} picks (${listed}) ${names.length > 1 ? "are" : "is"} ${flag}${advice[flag]}.`;
    });
  }

  /** In the values as they were read. */
  #isNearlyAlwaysZero(column: number): boolean {
    const { rows } = this.#given;
    const zeros = new Int32Array(this.classes.length);
    for (let row = 0; row < rows; row++) if (this.#given.get(row, column) === 0) zeros[this.#classOf[row]]++;
    const isMarker = zeros.some(
      (count, at) => this.#counts[at] - count >= Math.max(3, MARKER_SHARE * this.#counts[at]),
    );
    return sum(zeros) >= ZERO_SHARE * rows && !isMarker;
  }
}

/** A sample is a row, or a group's rows of one class. */
function countSamples(classOf: Int32Array, groups: Labels | undefined): number {
  return new Set(Array.from(classOf, (index, row) => `${index} ${groups?.[row] ?? row}`)).size;
}
