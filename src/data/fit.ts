import { FitContext } from "./context.js";
import { withCopiesGrouped } from "./copies.js";
import { argmax, isList } from "./dense.js";
import { counted, EvofeatError, show } from "./errors.js";
import { BaseEstimator } from "./estimator.js";
import type { Facts } from "./facts.js";
import type { DataWithGaps, Estimator, Json, Label, Labels, RunOptions } from "./interfaces.js";
import { type Encoded, encodeClasses, encodeLabels, refuseMeasurements } from "./labels.js";
import { encodeMeasured, type Measured } from "./measured.js";
import { anything, callable, checkOptions, pictureSize, type Rules } from "./options.js";
import { RUNNER } from "./pool.js";
import { columnsOf, describeShape } from "./shape.js";
import type { Steps } from "./steps.js";
import type { Table } from "./table.js";
import { checkData, type DataRules, shapeOf } from "./to-view.js";
import type { View } from "./view.js";

/** A class of so few rows, beside one of so many, is more often a slip in the labels than a class. */
const TINY_CLASS_ROWS = 2;
const LARGE_CLASS_ROWS = 10;
const MOST_NAMED = 5;

/** The checked input of a fit: its table, and what belongs to the call. */
export interface FitInput<Target = unknown> extends Table<Target> {
  readonly context: FitContext;
  readonly featureNames: readonly string[] | null;
  readonly metadata: Json;
  /** Passed on to the model. A fit adds its own. */
  readonly warnings: string[];
  /** True where the model will be a part of another, which has grouped the copies and will guard its input. */
  readonly nested: boolean;
  /** True where only the model's labels will be read, so that its probabilities need no extra work. */
  readonly labelsOnly: boolean;
}

/** What a fit inside another is told of its rows, and of the use that its model will have. */
export interface NestedOptions extends Pick<RunOptions, "groups" | "featureNames" | "imageSize" | "series"> {
  /** The model will be given rows as they come, and is no part of another. */
  readonly standalone?: boolean;
  readonly labelsOnly?: boolean;
}

export interface FitRules extends DataRules {
  /** Allows one row, equal rows and one class, for a model that goes on learning. */
  readonly single?: boolean;
  /** Leaves copies of a row ungrouped: for a fit that holds no row out, or that keeps a paper's rules. */
  readonly ungrouped?: boolean;
}

/** The checked input of a supervised fit. */
export type Training<L extends Label = Label> = FitInput<Encoded<L>>;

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
  series: anything,
  metadata: anything,
};

/** The contexts of nested fits, by the run options that `fitNested` made for them. */
const inherited = new WeakMap<RunOptions, Pick<FitInput, "context" | "nested" | "labelsOnly">>();

/** Checks the arguments of a `fit` that needs no labels. */
export async function beginUnlabelled(
  X: DataWithGaps,
  y: unknown,
  run: RunOptions | undefined,
  rules?: FitRules,
): Promise<FitInput> {
  if (y !== undefined && y !== null && !isList(y)) {
    const advice = "Pass an array with one label for each row. The options of fit come third: fit(X, y, options).";
    throw new EvofeatError("INVALID_LABELS", `y is ${show(y)}. ${advice}`);
  }
  const { groups, featureNames, imageSize, series, metadata, ...rest } = checkOptions("fit", run, runRules);
  const use = (run && inherited.get(run)) ?? { context: new FitContext(rest), nested: false, labelsOnly: false };
  const { context } = use;
  const shape = shapeOf(X, { imageSize, series });
  const view = await context.run(checkData(X, { ...rules, shape }));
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
  if (shape.kind === "picture" && columnsOf(shape) !== view.columns) {
    throw new EvofeatError(
      "INVALID_OPTION",
      `imageSize is ${describeShape(shape)}, but X has ${counted(view.columns, "column")}. Pass a size with one pixel for each column or, with channels: 3, for each three.`,
      { option: "imageSize" },
    );
  }
  if (!rules?.single) await context.run(requireVariation(view));
  return {
    ...use,
    view,
    shape,
    target: null,
    groupOf: groups === undefined ? null : encodeLabels(groups, view.rows, "groups").classOf,
    featureNames: featureNames === undefined ? null : [...featureNames],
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
  // A model that goes on learning may well start from one row of each of some numbered people.
  const isEnrolment =
    rules?.single && encoded.classes.length === input.view.rows && encoded.classes.every(Number.isInteger);
  if (isOutermost(run) && !isEnrolment) refuseMeasurements(encoded);
  if (!rules?.single && encoded.classes.length === input.view.rows) {
    input.warnings.push("Every class has one row, so the labels may be ids. Check that y holds classes.");
  }
  if (!rules?.single) warnOfTinyClasses(input, encoded, run);
  return withTarget(input, encoded, rules);
}

/** Checks the arguments of a `fit` whose y holds numbers. */
export async function beginRegression(
  X: DataWithGaps,
  y: unknown,
  run: RunOptions | undefined,
  rules?: FitRules,
): Promise<FitInput<Measured>> {
  const input = await beginUnlabelled(X, y, run, rules);
  return withTarget(input, encodeMeasured(y, input.view.rows), rules);
}

async function withTarget<Target extends Encoded>(
  input: FitInput,
  target: Target,
  rules: FitRules | undefined,
): Promise<FitInput<Target>> {
  const training = { ...input, target };
  return input.nested || rules?.ungrouped ? training : input.context.run(withCopiesGrouped(training));
}

/** False for a fit inside another, whose labels are only some of the caller's, and were judged there. */
export function isOutermost(run: RunOptions | undefined): boolean {
  return run === undefined || !inherited.has(run);
}

/** Names the classes that may be typing slips. */
export function warnOfTinyClasses(
  { warnings }: FitInput,
  { classes, counts }: Encoded,
  run: RunOptions | undefined,
): void {
  const tiny = classes.filter((_, own) => counts[own] <= TINY_CLASS_ROWS);
  if (!isOutermost(run) || tiny.length === 0 || counts[argmax(counts)] < LARGE_CLASS_ROWS) return;
  const more = tiny.length > MOST_NAMED ? ` and ${tiny.length - MOST_NAMED} more` : "";
  const named = tiny.slice(0, MOST_NAMED).map(show).join(", ") + more;
  const subject = tiny.length === 1 ? `class ${named} has` : `classes ${named} each have`;
  warnings.push(`The ${subject} only one or two rows, beside much larger classes. Check for a mistyped label.`);
}

/** What every model records of its fit. `options` are the estimator's, with each "auto" resolved. */
export function factsOf<Options extends object>(input: FitInput, options: Options): Facts<Options> {
  const { view, shape, featureNames, metadata, warnings } = input;
  return { options, featureCount: view.columns, shape, featureNames, metadata, warnings: [...new Set(warnings)] };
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
  const [first, other] = [0, 1].map(() => new Float64Array(view.columns));
  for (let row = 0; row < view.rows; row++) {
    view.read({ row, rows: 1, column: 0, columns: view.columns }, row === 0 ? first : other);
    if (row > 0 && other.some((value, at) => value !== first[at])) return;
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
