import { counted } from "../data/errors.js";
import type { Label, RunOptions } from "../data/interfaces.js";
import { pictureSize } from "../data/options.js";
import { shapeOptions } from "../data/shape.js";
import type { BaseModel } from "../models/base-model.js";
import { hasTrait } from "../registry.js";
import { type Dataset, type ImageSize, isOfFiles, type Reading, type ReadOptions, readingRule } from "./dataset.js";
import { pathLabels } from "./folder/path-labels.js";
import { badFile, option } from "./refusals.js";
import { isMissing } from "./table/cells.js";
import { listed, numberKey } from "./table/names.js";
import { spread } from "./table/reshape.js";

/** What a fit is told of its file, so that the model can read others like it. */
export function runOptionsFor({ featureNames, groups, imageSize, series, reading }: Dataset): RunOptions {
  return { featureNames, groups, imageSize, series, metadata: (imageSize || reading) && { imageSize, reading } };
}

/**
 * Reads new rows as a model's training rows were read: its columns by name, the same way round, and the same image size.
 * With `needed`, places among its columns, a file that has names need hold no others; `widened` then completes it.
 */
export function readOptionsFor(model: BaseModel, needed?: readonly number[]): ReadOptions {
  const { imageSize: recorded, reading } = Object(model.metadata) as { imageSize?: ImageSize; reading?: Reading };
  const { imageSize = recorded, series } = shapeOptions(model.shape);
  const names = model.featureNames ?? undefined;
  return {
    columns: names && needed?.length ? needed.map((column) => names[column]) : names,
    allColumns: names,
    like: {
      ...(readingRule.accepts(reading) && reading),
      features: model.featureCount,
      ...(series && { series }),
      ...(model.intervals && { numbers: true }),
    },
    size: pictureSize.accepts(imageSize) ? imageSize : undefined,
    allowMissing: fillsMissing(model),
    sparse: "auto",
  };
}

/** Reads new rows for a model, with a function that reads their file. The file need hold only `requiredColumns`. */
export function readForModel(model: BaseModel, read: (options: ReadOptions) => Dataset): Dataset {
  return widened(read(readOptionsFor(model, model.requiredColumns)), model);
}

/** Gives a dataset all of a model's columns. Those that were not read cannot change an answer, and hold 0. */
export function widened(dataset: Dataset, model: BaseModel): Dataset {
  const { X, featureNames } = dataset;
  const names = model.featureNames;
  if (names === null || featureNames === undefined || X.columns === names.length) {
    requireWidth(dataset, model);
    return dataset;
  }
  const columnOf = new Map(names.map((name, column) => [name, column]));
  const placeOf = Int32Array.from(featureNames, (name) => columnOf.get(name) as number);
  return { ...dataset, X: spread(X, placeOf, names.length), featureNames: [...names] };
}

/** Columns without names are matched by their number alone. */
export function requireWidth({ X }: Dataset, { featureCount }: Pick<BaseModel, "featureCount">): void {
  if (X.columns === featureCount) return;
  const facts = `The data has ${counted(X.columns, "column")}, but the model needs ${featureCount}.`;
  if (X.columns < featureCount) throw badFile(`${facts} Give it the columns that the model was fitted on.`);
  throw badFile(`${facts} Leave out any that hold labels, ids or the like with ${option("ignore")}.`, "ignore");
}

/**
 * The labels of new rows, spelt as the model's classes are, with undefined for a row that has none. Undefined as a whole
 * where none is a class, since the reader may have taken a column of remarks for them.
 */
export function knownLabels({ y, ids, format }: Dataset, classes: readonly Label[]): (Label | undefined)[] | undefined {
  const exact = new Map(classes.map((label) => [String(label), label]));
  const key = (label: Label): string => numberKey(String(label)).replace(/^\+(?=\d+$)/, "");
  const alike = new Map(classes.map((label) => [key(label), label]));
  const classOf = (label: Label): Label | undefined => exact.get(String(label)) ?? alike.get(key(label));
  const fromPaths = (): Label[] | undefined => {
    const isFiled = ids?.every((id) => id.includes("/"));
    const layouts = isFiled ? (["parent", "folder", "prefix"] as const) : (["prefix"] as const);
    return layouts
      .map((layout) => pathLabels(ids ?? [], layout).y)
      .find((found) => found?.every((label) => classOf(label) !== undefined));
  };
  const labels = y ?? (isOfFiles(format) ? fromPaths() : undefined);
  if (!labels?.some((label) => classOf(label) !== undefined)) return undefined;
  return labels.map((label) => classOf(label) ?? (isMissing(String(label)) ? undefined : label));
}

/** The measured targets of new rows, with undefined for a row that has none. Undefined as a whole where none has. */
export function knownNumbers({ y }: Dataset): (number | undefined)[] | undefined {
  return y?.some(Number.isFinite)
    ? y.map((value) => (Number.isFinite(value) ? (value as number) : undefined))
    : undefined;
}

function fillsMissing(model: object): boolean {
  const { method = "", steps = [] } = model as { method?: string; steps?: readonly object[] };
  return hasTrait(method, "fills-missing") || (steps.length > 0 && fillsMissing(steps[0]));
}

/** Names the rows that get no answer, if there are any. */
export function describeEmpty(rows: Int32Array, ids: Dataset["ids"]): string[] {
  if (rows.length === 0) return [];
  return [
    `With no measurement, ${ids ? "these ids have" : "these rows have"} no prediction: ${listed(Array.from(rows, (row) => ids?.[row] ?? row + 1))}.`,
  ];
}
