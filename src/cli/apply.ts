import { readFileSync, statSync } from "node:fs";
import type { Command } from "commander";
import type { Dataset } from "../io/dataset.js";
import { readOptionsFor, requireWidth } from "../io/model-input.js";
import { badFile, badOption, within } from "../io/refusals.js";
import { type LoadedModel, loadModel } from "../models/load-model.js";
import { onFile } from "../node/file-error.js";
import { DATA_HELP, outOption, withExamples } from "./flags.js";
import { type InputFlags, readInput, withInputFlags } from "./input.js";
import { type Cell, checkOutputs, writeCsv } from "./output.js";

interface Flags extends InputFlags {
  proba?: boolean;
  out?: string;
}

export function addPredict(program: Command): void {
  const command = withModelAndData(program.command("predict").description("label new rows with a saved model, as CSV"));
  withInputFlags(command.option("--proba", "add each class's probability")).action(predict);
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
  const { X, ids } = dataset;
  const predictions = model.predict(X);
  const probabilities = flags.proba ? model.predictProba(X) : undefined;
  const header = ["prediction", ...(probabilities ? model.classes.map((label) => `p(${label})`) : [])];
  await writeCsv(
    flags.out,
    rowsOf(X.rows, ids, header, (row) => [predictions[row], ...(probabilities?.getRow(row) ?? [])]),
  );
}

/** The labels come along, so that the output is a table to evaluate or to plot. */
async function transform(modelPath: string, path: string, flags: Flags): Promise<void> {
  const { model, dataset } = await open("transform", modelPath, path, flags);
  const { X, y, ids } = dataset;
  const features = model.transform(X);
  const { selected } = model as { selected?: readonly number[] };
  const nameOf = (at: number): string => model.featureNames?.[selected?.[at] ?? -1] ?? `feature${at + 1}`;
  const header = [...(y ? ["label"] : []), ...Array.from({ length: features.columns }, (_, at) => nameOf(at))];
  await writeCsv(
    flags.out,
    rowsOf(X.rows, ids, header, (row) => [...(y ? [y[row]] : []), ...features.getRow(row)]),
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
  if (typeof model[verb] !== "function") {
    const advice =
      verb === "predict" ? `Use transform, or fit ${model.method}+svm` : "Use predict, or fit a method such as defe";
    throw badOption(`The model in ${modelPath} is ${model.method}, which cannot ${verb}. ${advice}.`);
  }
  const wanted = readOptionsFor(model);
  const { size = flags.size } = wanted;
  if (flags.size && (flags.size.width !== size?.width || flags.size.height !== size.height)) {
    throw badOption(`The model scales images to ${size?.width}x${size?.height} by itself. Leave out --size.`);
  }
  if (flags.impute && !wanted.allowMissing) {
    throw badFile(
      "The model cannot fill missing cells, as it kept no values to fill them with. Fit it again with --impute.",
    );
  }
  // New images may lie anywhere in their folder.
  const isFolder = onFile("read", path, () => statSync(path).isDirectory());
  const label = flags.label ?? (isFolder && verb === "predict" ? false : undefined);
  const dataset = await readInput(path, flags, { ...wanted, size, label });
  requireWidth(dataset, model);
  return { model, dataset };
}

function* rowsOf(rows: number, ids: Dataset["ids"], header: Cell[], cells: (row: number) => Cell[]): Generator<Cell[]> {
  yield ids ? ["id", ...header] : header;
  for (let row = 0; row < rows; row++) yield ids ? [ids[row], ...cells(row)] : cells(row);
}
