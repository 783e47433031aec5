import type { ColumnStatistics } from "../evaluation/column-statistics.js";
import { type ColumnCorrelation, strengthOf } from "../evaluation/column-statistics.js";
import { selectionOf } from "../evaluation/model-steps.js";
import { type Inspected, ifSupported } from "./inspect.js";
import type { Ranking } from "./report.js";
import type { Subject } from "./subject.js";

/** Stands for the infinite F of a column that is constant within each class, which JSON cannot hold. */
const LARGEST_F = 1e6;

/** Columns in order, best first, with each column's weight at its own index. */
export interface Order {
  readonly kind: Ranking["kind"];
  readonly columns: readonly number[];
  readonly weights: readonly number[];
  readonly favours: number | null;
}

/** A model's panel, or else its importances. Null where it has neither. */
export function orderOf(model: Inspected, { view, classes }: Subject): Order | null {
  const weights = new Array<number>(view.columns).fill(0);
  const panel = selectionOf(model);
  if (panel !== null) {
    const columns = Array.from(panel.selected);
    for (const column of columns) weights[column] = 1;
    return { kind: "panel", columns, weights, favours: null };
  }
  const importance = ifSupported(() => model.importance?.());
  if (importance === null) return null;
  for (const { column, weight } of importance) weights[column] = weight;
  const favours = model.classes?.length === 2 ? classes.indexOf(model.classes[1]) : null;
  return { kind: "importance", columns: importance.map(({ column }) => column), weights, favours };
}

export function byStrength(statistics: readonly (ColumnStatistics | ColumnCorrelation)[]): Order {
  const weights = statistics.map((column) => Math.min(strengthOf(column), LARGEST_F));
  const columns = [...weights.keys()].sort((a, b) => weights[b] - weights[a]);
  return { kind: "single", columns, weights, favours: null };
}
