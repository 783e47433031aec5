import type { Facts } from "../models/base-model.js";
import { FitContext } from "./context.js";
import { counted, EvofeatError, show } from "./errors.js";
import { BaseEstimator } from "./estimator.js";
import type { DataWithGaps, Estimator, ImageSize, Json, Label, Labels, RunOptions } from "./interfaces.js";
import { type Encoded, encodeClasses, encodeLabels } from "./labels.js";
import { anything, callable, checkOptions, pictureSize, type Rules } from "./options.js";
import { RUNNER } from "./pool.js";
import type { Steps } from "./steps.js";
import { checkData, type DataRules, isList } from "./to-view.js";
import type { View } from "./view.js";

/** The checked input of a fit that needs no labels. */
export interface Unlabelled {
  readonly view: View;
  readonly context: FitContext;
  /** Each row's group as an index, or null where rows are independent. */
  readonly groupOf: Int32Array | null;
  readonly featureNames: readonly string[] | null;
  readonly imageSize: ImageSize | null;
  readonly metadata: Json;
  /** Passed on to the model. A fit adds its own. */
  readonly warnings: string[];
  /** True where the model will be a part of another, or is fitted only to be scored. */
  readonly nested: boolean;
  /** True where only the model's labels will be read, so that its probabilities need no extra work. */
  readonly labelsOnly: boolean;
}

/** What a fit inside another is told of its rows, and of the use that its model will have. */
export interface NestedOptions extends Pick<RunOptions, "groups" | "featureNames" | "imageSize"> {
  /** The caller will get the model. */
  readonly standalone?: boolean;
  readonly labelsOnly?: boolean;
}

export interface FitRules extends DataRules {
  /** Allows one row, equal rows and one class, for a model that goes on learning. */
  readonly single?: boolean;
}

/** The checked input of a supervised fit. */
export interface Training<L extends Label = Label> extends Unlabelled, Encoded<L> {}

export const runRules: Rules<RunOptions> = {
  onProgress: callable,
  signal: {
    expected: "an AbortSignal",
    accepts: (value) => typeof (value as AbortSignal | null)?.aborted === "boolean",
  },
  workers: { expected: "a pool from createWorkers()", accepts: (value) => RUNNER in Object(value) },
  groups: anything,
  featureNames: {
    expected: "an array of strings",
    accepts: (value) => Array.isArray(value) && [...value].every((name) => typeof name === "string"),
  },
  imageSize: pictureSize,
  metadata: anything,
};

/** The contexts of nested fits, by the run options that `fitNested` made for them. */
const inherited = new WeakMap<RunOptions, Pick<Unlabelled, "context" | "nested" | "labelsOnly">>();

/** Checks the arguments of a `fit` that needs no labels. */
export async function beginUnlabelled(
  X: DataWithGaps,
  y: unknown,
  run: RunOptions | undefined,
  rules?: FitRules,
): Promise<Unlabelled> {
  if (y !== undefined && y !== null && !isList(y)) {
    const advice = "Pass an array with one label for each row. The options of fit come third: fit(X, y, options).";
    throw new EvofeatError("INVALID_LABELS", `y is ${show(y)}. ${advice}`);
  }
  const { groups, featureNames, imageSize, metadata, ...rest } = checkOptions("fit", run, runRules);
  const use = (run && inherited.get(run)) ?? { context: new FitContext(rest), nested: false, labelsOnly: false };
  const { context } = use;
  const view = await context.run(checkData(X, rules));
  if (view.rows === 1 && !rules?.single) {
    throw new EvofeatError("INVALID_DATA", "X has only one row. Fitting needs at least two rows.");
  }
  if (featureNames !== undefined && featureNames.length !== view.columns) {
    throw new EvofeatError(
      "INVALID_OPTION",
      `featureNames has ${counted(featureNames.length, "name")}, but X has ${counted(view.columns, "column")}. ` +
        "Pass one for each column.",
      { option: "featureNames" },
    );
  }
  if (imageSize !== undefined && imageSize.width * imageSize.height !== view.columns) {
    throw new EvofeatError(
      "INVALID_OPTION",
      `imageSize is ${imageSize.width} × ${imageSize.height}, but X has ${counted(view.columns, "column")}. Pass a size with one pixel for each column.`,
      { option: "imageSize" },
    );
  }
  if (!rules?.single) await context.run(requireVariation(view));
  return {
    ...use,
    view,
    groupOf: groups === undefined ? null : encodeLabels(groups, view.rows, "groups").classOf,
    featureNames: featureNames === undefined ? null : [...featureNames],
    imageSize: imageSize === undefined ? null : { width: imageSize.width, height: imageSize.height },
    metadata: copyMetadata(metadata),
    warnings: [],
  };
}

/** Checks the arguments of a supervised `fit`. */
export async function beginFit<L extends Label>(
  X: DataWithGaps,
  y: Labels<L>,
  run: RunOptions | undefined,
  rules?: FitRules,
): Promise<Training<L>> {
  const input = await beginUnlabelled(X, y, run, rules);
  const encoded = encodeClasses(y, input.view.rows, rules?.single ? 1 : 2);
  if (!rules?.single && encoded.classes.length === input.view.rows) {
    input.warnings.push("Every class has one row, so the labels may be ids. Check that y holds classes.");
  }
  return { ...input, ...encoded };
}

/** What every model records of its fit. `options` are the estimator's, with each "auto" resolved. */
export function factsOf<Options extends object>(input: Unlabelled, options: Options): Facts<Options> {
  const { view, featureNames, metadata, warnings } = input;
  return { options, featureCount: view.columns, featureNames, metadata, warnings: [...new Set(warnings)] };
}

/** Fits an estimator inside another fit, under that fit's context. */
export function fitNested<Model>(
  estimator: Estimator<Model>,
  view: View,
  y: Labels,
  context: FitContext,
  { standalone = false, labelsOnly = false, ...extra }: NestedOptions = {},
): Promise<Model> {
  const run: RunOptions = { ...extra, signal: context.signal };
  if (context.onProgress !== undefined) {
    run.onProgress = (progress): void =>
      context.onProgress?.({ ...progress, path: [...context.path, ...(progress.path ?? [])] });
  }
  inherited.set(run, { context, nested: !standalone, labelsOnly });
  // evofeat's own estimators read a view in place. A user's gets a Matrix.
  return estimator.fit(estimator instanceof BaseEstimator ? view : view.toMatrix(), y, run);
}

function* requireVariation(view: View): Steps<void> {
  const { lines, columnIndex } = view;
  for (let row = 1; row < view.rows; row++) {
    for (let at = 0; at < view.columns; at++) {
      const column = columnIndex?.[at] ?? at;
      if (lines[row][column] !== lines[0][column]) return;
    }
    yield;
  }
  throw new EvofeatError(
    "INVALID_DATA",
    `All ${view.rows} rows of X are equal, so every column is constant and there is nothing to learn. Check how X was filled.`,
  );
}

function copyMetadata(metadata: unknown): Json {
  try {
    return JSON.parse(JSON.stringify(metadata ?? null));
  } catch (cause) {
    throw new EvofeatError("INVALID_OPTION", "metadata cannot be written as JSON. Pass plain data.", {
      cause,
      option: "metadata",
    });
  }
}
