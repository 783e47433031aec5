import { counted } from "../core/errors.js";
import type { RunOptions } from "../core/interfaces.js";
import type { BaseModel } from "../core/model.js";
import { type Dataset, type ImageSize, type ReadOptions, sizeRule } from "./dataset.js";
import { badFile, option } from "./refusals.js";

/** What a fit is told of its file, so that the model can read others like it. */
export function runOptionsFor({ featureNames, groups, imageSize }: Dataset): RunOptions {
  return { featureNames, groups, metadata: imageSize && { imageSize } };
}

/** Reads new rows as the model's training rows were read: the same columns by name, and the same image size. */
export function readOptionsFor(model: BaseModel): Pick<ReadOptions, "columns" | "size" | "allowMissing"> {
  const size = (model.metadata as { imageSize?: ImageSize } | null)?.imageSize;
  const first = (model as { steps?: readonly BaseModel[] }).steps?.[0] ?? model;
  return {
    columns: model.featureNames ?? undefined,
    size: sizeRule.accepts(size) ? size : undefined,
    allowMissing: first.method === "impute",
  };
}

/** Columns without names are matched by their number alone. */
export function requireWidth({ X }: Dataset, { featureCount }: BaseModel): void {
  if (X.columns === featureCount) return;
  const advice =
    X.columns > featureCount
      ? `If one holds labels or ids, name it with ${option("label")} or ${option("id")}.`
      : "Give it the columns that the model was fitted on.";
  throw badFile(`The data has ${counted(X.columns, "column")}, but the model needs ${featureCount}. ${advice}`);
}
