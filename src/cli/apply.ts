import { readFileSync, statSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { counted, EvofeatError } from "../data/errors.js";
import type { Label, Priors, Regressor } from "../data/interfaces.js";
import { toView } from "../data/to-view.js";
import { priorsRule } from "../heads/priors.js";
import type { Dataset } from "../io/dataset.js";
import { describeEmpty, knownLabels, knownNumbers, readOptionsFor, widened } from "../io/model-input.js";
import { badFile, badOption, within } from "../io/refusals.js";
import { listed } from "../io/table/names.js";
import { type LoadedModel, loadModel } from "../load-model.js";
import { emptyRows } from "../models/profile/profile.js";
import { onFile } from "../node/file-error.js";
import { hasTrait } from "../registry.js";
import { DATA_HELP, outOption, withExamples } from "./flags.js";
import { csvStyle, type InputFlags, readInput, withInputFlags } from "./input.js";
import { type Cell, checkOutputs, say, warn, writeCsv } from "./output.js";
import { numberScoreLines, scoreLines } from "./score-text.js";

interface Flags extends InputFlags {
  proba?: boolean;
  reject?: number;
  priors?: Priors;
  coverage?: number;
  out?: string;
}

export function addPredict(program: Command): void {
  const command = withModelAndData(
    program.command("predict").description("give new rows a class, or a number with its interval, as CSV"),
  );
  command
    .option("--proba", "add each class's probability")
    .option("--coverage <share>", "the share of rows that a regressor's intervals should hold (default: 0.9)", rate)
    .option(
      "--reject <rate>",
      "give no label to unfamiliar rows, at the cost of this share of familiar ones, such as 0.1",
      rate,
    )
    .option(
      "--priors <priors>",
      "how common the classes are: training, equal, or shares such as ill=0.01,well=0.99",
      priors,
    );
  withInputFlags(command).action(predict);
  withExamples(command, ["predict model.json new.csv --proba --out labels.csv", "predict model.json photo.jpg"]);
}

export function addTransform(program: Command): void {
  const command = withModelAndData(
    program.command("transform").description("extract a saved model's features, as CSV"),
  );
  withInputFlags(command).action(transform);
  withExamples(command, ["transform model.json table.csv --out features.csv"]);
}

function withModelAndData(command: Command): Command {
  return command.argument("<model>", "a file that fit saved").argument("<data>", DATA_HELP).addOption(outOption());
}

async function predict(modelPath: string, path: string, flags: Flags): Promise<void> {
  const { model, dataset } = await open("predict", modelPath, path, flags);
  const unused = (model.intervals ? (["proba", "priors"] as const) : (["coverage"] as const)).find(
    (name) => flags[name] !== undefined,
  );
  if (unused)
    throw badOption(
      `The model predicts ${model.intervals ? "numbers" : "classes"}, so it has no use for --${unused}. Leave it out.`,
    );
  const { X, ids } = dataset;
  const predictions = predictOrReject(model, dataset, flags);
  const truth = model.intervals ? knownNumbers(dataset) : knownLabels(dataset, model.classes);
  const empty = new Set(emptyRows(toView(X, { missing: true }), model.requiredIndex));
  warn([...model.warningsFor(X), ...describeEmpty(Int32Array.from(empty), ids)]);
  const probabilities = flags.proba ? model.predictProba(X, { priors: flags.priors }) : undefined;
  const intervals = model.intervals && (model as object as Regressor).predictInterval(X, { coverage: flags.coverage });
  const header = [
    "prediction",
    ...(intervals ? ["low", "high"] : []),
    ...(probabilities ? model.classes.map((label) => `p(${label})`) : []),
  ];
  const cells = (row: number): Cell[] => [
    predictions[row] ?? "",
    ...(!intervals ? [] : predictions[row] === null ? ["", ""] : [intervals[row].low, intervals[row].high]),
    ...(probabilities?.getRow(row).map((probability) => (empty.has(row) ? "" : probability)) ?? []),
    ...(truth ? [truth[row]] : []),
  ];
  await writeCsv(
    flags.out,
    rowsOf(X.rows, ids, truth ? [...header, intervals ? "target" : "label"] : header, cells),
    csvStyle(dataset, flags),
  );
  if (flags.reject !== undefined) {
    const rejected = predictions.filter((label) => label === null).length - empty.size;
    say(`Rejected ${rejected} of ${counted(X.rows, "row")}.${rejected > 0 ? " Their predictions are empty." : ""}`);
  }
  if (intervals) {
    const scored = [...predictions.keys()].filter((row) => predictions[row] !== null && truth?.[row] !== undefined);
    const at = <Value>(values: readonly Value[] = []): NonNullable<Value>[] =>
      scored.map((row) => values[row] as NonNullable<Value>);
    const answers = {
      truth: at(truth),
      predictions: at(predictions),
      intervals: flags.coverage === undefined ? at(intervals) : null,
    };
    if (scored.length > 0)
      for (const line of numberScoreLines(answers, dataset.groups && at(dataset.groups))) say(line);
  } else if (truth) sayScore(truth, predictions, model.classes, dataset.groups);
  else if (dataset.y && (flags.label ?? flags.labels) !== undefined)
    warn([`None of these labels is among the model's classes, ${listed(model.classes)}, so there is no score.`]);
}

function predictOrReject(model: LoadedModel, { X }: Dataset, { reject, priors }: Flags): (Label | null)[] {
  try {
    return model.predict(X, { reject, ...(priors && { priors }) });
  } catch (error) {
    if (!(error instanceof EvofeatError && error.code === "UNSUPPORTED" && error.option === "reject")) throw error;
    throw badOption(
      "This model cannot reject rows. Leave out --reject, or fit it anew as defe, befe, auto-classifier or online-lda.",
      "reject",
    );
  }
}

function sayScore(
  truth: readonly (Label | undefined)[],
  predictions: readonly (Label | null)[],
  classes: readonly Label[],
  groups: Dataset["groups"],
): void {
  const labelled = <Value>(values: readonly Value[]): Value[] => values.filter((_, row) => truth[row] !== undefined);
  const labels = labelled(truth) as Label[];
  const known = new Set(classes);
  const strange = [...new Set(labels.filter((label) => !known.has(label)))];
  if (strange.length > 0) warn([`The model has no class ${listed(strange)}, so the rows labelled so count as wrong.`]);
  // A label that is no class may be of another type than the classes are.
  const asText = (label: Label | null): string | null => (label === null ? null : String(label));
  const lines = scoreLines(labels.map(String), labelled(predictions).map(asText), groups && labelled(groups));
  for (const line of lines) say(line);
}

/** The labels come along, so that the output is a table to evaluate or to plot. */
async function transform(modelPath: string, path: string, flags: Flags): Promise<void> {
  const { model, dataset } = await open("transform", modelPath, path, flags);
  const { X, y, ids } = dataset;
  const features = model.transform(X);
  const selected = "selected" in model ? (model.selected as readonly number[]) : undefined;
  const nameOf = (at: number): string => model.featureNames?.[selected?.[at] ?? -1] ?? `feature${at + 1}`;
  const header = [
    ...(y ? [dataset.numbers ? "target" : "label"] : []),
    ...Array.from({ length: features.columns }, (_, at) => nameOf(at)),
  ];
  await writeCsv(
    flags.out,
    rowsOf(X.rows, ids, header, (row) => [...(y ? [Number.isNaN(y[row]) ? "" : y[row]] : []), ...features.getRow(row)]),
    csvStyle(dataset, flags),
  );
}

async function open(
  verb: "predict" | "transform",
  modelPath: string,
  path: string,
  flags: Flags,
): Promise<{ model: LoadedModel; dataset: Dataset }> {
  checkOutputs([flags.out], [modelPath, path, flags.labels]);
  const text = onFile("read", modelPath, () => readFileSync(modelPath, "utf8"));
  const model = within(modelPath, () => loadModel(text));
  if (!(verb in model)) {
    const advice =
      verb === "predict"
        ? `Use transform, or fit ${model.method}+${hasTrait(model.method, "needs-numbers") ? "ridge" : "svm"}`
        : "Use predict, or fit with --method defe, befe or pca, which have features";
    throw badOption(`The model in ${modelPath} is ${model.method}, which cannot ${verb}. ${advice}.`);
  }
  if (flags.target && verb === "predict" && !model.intervals)
    throw badOption("The model predicts classes. Name their column with --label.", "target");
  const wanted = readOptionsFor(model, model.requiredColumns);
  const { size = flags.size } = wanted;
  if (flags.size && (flags.size.width !== size?.width || flags.size.height !== size.height)) {
    throw badOption(`The model scales images to ${size?.width}x${size?.height} by itself. Leave out --size.`, "size");
  }
  if (flags.impute && !wanted.allowMissing) {
    throw badFile(
      "The model cannot fill missing cells, as it kept no values to fill them with. Fit it again with --impute.",
    );
  }
  // New images may lie anywhere in their folder.
  const isFolder = onFile("read", path, () => statSync(path).isDirectory());
  const isUnsorted = isFolder && verb === "predict" && flags.classes === undefined;
  const label = flags.label ?? (isUnsorted && !flags.target ? false : undefined);
  return { model, dataset: widened(await readInput(path, flags, { ...wanted, size, label }), model) };
}

function rate(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Use a number from 0 to 1, such as 0.1.");
}

/** A label may hold commas and equals signs, so each share ends at a number that a comma or the end follows. */
function priors(text: string): Priors {
  if (text === "training" || text === "equal") return text;
  const found = [...text.matchAll(/\s*(.+?)\s*=\s*(\d*\.?\d+(?:e-?\d+)?)\s*(?:,|$)/gy)];
  const shares = new Map(found.map(([, label, share]) => [label, Number(share)]));
  const isWhole = found.map(([part]) => part).join("") === text && shares.size === found.length;
  if (isWhole && priorsRule.accepts(shares)) return shares;
  throw new InvalidArgumentError("Use training, equal, or one share for each class, such as ill=0.01,well=0.99.");
}

function* rowsOf(rows: number, ids: Dataset["ids"], header: Cell[], cells: (row: number) => Cell[]): Generator<Cell[]> {
  yield ids ? ["id", ...header] : header;
  for (let row = 0; row < rows; row++) yield ids ? [ids[row], ...cells(row)] : cells(row);
}
