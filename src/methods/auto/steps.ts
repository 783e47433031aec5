// The steps that a recipe can name. None reads the targets.
import type { BaseEstimator } from "../../data/estimator.js";
import type { Estimator, Transformer } from "../../data/interfaces.js";
import type { BaseModel } from "../../models/base-model.js";
import { Convolutions } from "../../steps/convolutions/fit.js";
import { DropConstant } from "../../steps/drop-constant/fit.js";
import { Gradients } from "../../steps/gradients/fit.js";
import { Normalize } from "../../steps/normalize/fit.js";
import { PictureFeatures } from "../../steps/picture/fit.js";
import { SavitzkyGolay } from "../../steps/savitzky-golay/fit.js";
import { SeriesFeatures } from "../../steps/series/fit.js";
import { Squash } from "../../steps/squash/fit.js";
import { Standardize } from "../../steps/standardize/fit.js";

/** "varying" drops the constant columns, where there are any and the rows are plain. */
export type StepName =
  | "varying"
  | "standardize"
  | "squash"
  | "length"
  | "rank"
  | "gradients"
  | "snv"
  | "derivative"
  | "second-derivative"
  | "convolutions"
  | "series"
  | "picture";

/** The derivative is smoothed over this part of a curve, and the second derivative over twice that. */
const WINDOW_FRACTION = 1 / 50;

const LEAST_WINDOW = 5;

const MOST_WINDOW = 101;

export function makeStep(
  name: StepName,
  columns: number,
  seed: number,
): BaseEstimator<object> & Estimator<BaseModel & Transformer> {
  const window = Math.min(MOST_WINDOW, Math.max(LEAST_WINDOW, Math.floor(columns * WINDOW_FRACTION) | 1));
  switch (name) {
    case "varying":
      return new DropConstant();
    case "standardize":
      return new Standardize();
    case "squash":
      return new Squash();
    case "length":
    case "rank":
    case "snv":
      return new Normalize({ by: name });
    case "gradients":
      return new Gradients();
    case "derivative":
      return new SavitzkyGolay({ window, derivative: 1 });
    case "second-derivative":
      return new SavitzkyGolay({ window: 2 * window + 1, derivative: 2 });
    case "series":
      return new SeriesFeatures({ seed });
    case "picture":
      return new PictureFeatures({ seed });
    case "convolutions":
      return new Convolutions({ seed });
  }
}
