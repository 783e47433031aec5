import type { Matrix } from "ml-matrix";
import type { Generation } from "../core/interfaces.js";
import { rowPicture, weightPicture } from "./pictures.js";
import type { Basis, Search, Slicing } from "./report.js";
import { rounded, type Subject } from "./subject.js";

const MOST_BASIS_PICTURES = 9;

/** The parts of a model that a report can show. Each model has some of them. */
export interface Inspected {
  readonly method?: string;
  readonly steps?: readonly Inspected[];
  readonly members?: readonly Inspected[];
  readonly history?: readonly Generation[] | null;
  readonly selected?: ArrayLike<number>;
  readonly slices?: readonly ArrayLike<number>[];
  readonly quality?: ArrayLike<number>;
  basis?(): Matrix;
}

export interface ModelReport {
  readonly searches: Search[];
  readonly slicings: Slicing[];
  readonly bases: Basis[];
}

/** What a fitted model shows of itself. In a pipeline, columns are traced back to the data's for as long as they can be. */
export function describeModel(name: string, model: Inspected, subject: Subject): ModelReport {
  const report: ModelReport = { searches: [], slicings: [], bases: [] };
  const { imageSize, view } = subject;
  /** A row of the data's width, zero but for the given columns. */
  const spread = (columns: readonly number[], valueAt: (at: number) => number): number[] => {
    const row = new Array<number>(view.columns).fill(0);
    for (const [at, column] of columns.entries()) row[column] = valueAt(at);
    return row;
  };
  // The data's column behind each of this step's, or null once a step has mixed them.
  let sources: number[] | null = Array.from({ length: view.columns }, (_, column) => column);
  for (const step of flatten(model)) {
    const { members = [], slices, quality, selected } = step;
    const from: number[] | null = sources;
    const runs = (slices === undefined && members.length > 0 ? members : [step]).flatMap(({ history }) =>
      history?.length ? [{ best: history.map((g) => rounded(g.best)), mean: history.map((g) => rounded(g.mean)) }] : [],
    );
    if (runs.length > 0) report.searches.push({ name, runs });

    if (slices !== undefined && quality !== undefined) {
      const nameOf = (column: number): string => (from ? subject.columnName(from[column]) : `feature ${column + 1}`);
      const listed = slices.map((slice, index) => ({ quality: quality[index], columns: Array.from(slice, nameOf) }));
      const masks =
        imageSize &&
        from &&
        slices.map((slice) =>
          rowPicture(
            spread(
              Array.from(slice, (column) => from[column]),
              () => 1,
            ),
            imageSize,
          ),
        );
      report.slicings.push({ name, slices: listed, masks });
    }

    if (imageSize !== null && from !== null && step.basis !== undefined) {
      const basis = step.basis();
      const pictures = Array.from({ length: Math.min(MOST_BASIS_PICTURES, basis.columns) }, (_, feature) =>
        weightPicture(
          spread(from, (at) => basis.get(at, feature)),
          imageSize,
        ),
      );
      report.bases.push({
        name,
        total: basis.columns,
        pictures,
      });
    }

    if (selected !== undefined) sources = from && Array.from(selected, (column) => from[column]);
    else if (step.method !== "impute" && step.method !== "standardize") sources = null;
  }
  return report;
}

function flatten(model: Inspected): Inspected[] {
  return model.steps?.flatMap(flatten) ?? [model];
}
