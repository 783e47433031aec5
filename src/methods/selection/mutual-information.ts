import { counted, EvofeatError, show } from "../../data/errors.js";
import type { Data, Labels } from "../../data/interfaces.js";
import { encodeClasses, refuseMeasurements } from "../../data/labels.js";
import { checkOptions } from "../../data/options.js";
import { finish } from "../../data/steps.js";
import { toView } from "../../data/to-view.js";
import { relevanceOf } from "../../kernels/information/class-information.js";
import { informationTriangle, triangleStart } from "../../kernels/information/triangle.js";
import type { Discretizing } from "../../steps/discretize/cut-points.js";
import {
  type DiscretizeOptions,
  discretize,
  discretizeRules,
  resolveDiscretizing,
} from "../../steps/discretize/discretize.js";

/** Their triangle takes 1.8 GB. */
const MOST_MATRIX_COLUMNS = 30_000;

/** A symmetric matrix of mutual informations in bits. Its diagonal holds each column's entropy. */
export interface InformationMatrix {
  /** The number of columns. */
  readonly size: number;
  /** That between two columns. */
  get(i: number, j: number): number;
}

function resolve(owner: string, options: DiscretizeOptions | undefined): Discretizing {
  return resolveDiscretizing(owner, checkOptions(owner, options, discretizeRules));
}

/** Each discretised column's mutual information with the class, in bits. */
export function mutualInformation(X: Data, y: Labels, options?: DiscretizeOptions): number[] {
  const discretizing = resolve("mutualInformation", options);
  const view = toView(X);
  const labels = encodeClasses(y, view.rows);
  refuseMeasurements(labels);
  const { planes } = finish(discretize(view, labels, discretizing));
  return Array.from(finish(relevanceOf(planes, labels.counts)));
}

/** The mutual information between every two discretised columns. */
export function mutualInformationMatrix(X: Data, options?: DiscretizeOptions): InformationMatrix {
  const discretizing = resolve("mutualInformationMatrix", options);
  const view = toView(X);
  const size = view.columns;
  if (size > MOST_MATRIX_COLUMNS) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `X has ${size} columns, and mutualInformationMatrix takes at most ${MOST_MATRIX_COLUMNS}. ` +
        "Keep fewer first, such as those that mutualInformation ranks highest.",
    );
  }
  const { values, unit } = finish(informationTriangle(finish(discretize(view, null, discretizing)).planes));
  const isColumn = (index: number): boolean => Number.isInteger(index) && index >= 0 && index < size;
  return Object.freeze({
    size,
    get(i: number, j: number): number {
      if (isColumn(i) && isColumn(j)) return unit * values[triangleStart(Math.max(i, j)) + Math.min(i, j)];
      throw new EvofeatError(
        "INVALID_OPTION",
        `get(${show(i)}, ${show(j)}) is outside a matrix of ${counted(size, "column")}. Use whole numbers from 0 to ${size - 1}.`,
      );
    },
  });
}
