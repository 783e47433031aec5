import { keepsColumns } from "../../compose/pipeline/column-flow.js";
import type { Dense } from "../../data/dense.js";
import { ifSupported } from "../../data/errors.js";
import type { Generation } from "../../data/interfaces.js";
import { stepsOf } from "../../evaluation/model-steps.js";
import type { Basis, Search, Slicing } from "../findings.js";
import { rounded, type Subject } from "../subject.js";
import { rowPicture, weightPicture } from "./pictures.js";

const MOST_BASIS_PICTURES = 9;

/** The parts of a model that can be drawn. Each model has some of them. */
export interface Inspected {
  readonly members?: readonly Inspected[];
  readonly history?: readonly Generation[] | null;
  readonly selected?: ArrayLike<number>;
  readonly slices?: readonly ArrayLike<number>[];
  readonly quality?: ArrayLike<number>;
  featureEffects?(): Dense;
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
  for (const step of stepsOf(model) as Inspected[]) {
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

    const effects = imageSize && from && ifSupported(() => step.featureEffects?.());
    if (imageSize && from && effects) {
      const { columns: total, values } = effects;
      const pictures = Array.from({ length: Math.min(MOST_BASIS_PICTURES, total) }, (_, feature) =>
        weightPicture(
          spread(from, (at) => values[at * total + feature]),
          imageSize,
        ),
      );
      report.bases.push({ name, total, pictures });
    }

    if (selected !== undefined) sources = from && Array.from(selected, (column) => from[column]);
    else if (!keepsColumns(step)) sources = null;
  }
  return report;
}
