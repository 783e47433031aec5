import { type Command, InvalidArgumentError } from "commander";
import { counted, EvofeatError } from "../data/errors.js";
import type { Priors } from "../data/interfaces.js";
import { answerRows, type NewAnswers, withIds } from "../findings/answers.js";
import { priorsRule } from "../heads/priors.js";
import type { Dataset } from "../io/dataset.js";
import { badOption } from "../io/refusals.js";
import { listed } from "../io/table/names.js";
import type { LoadedModel } from "../load-model.js";
import { hasTrait } from "../registry.js";
import { rateLines } from "./findings-text.js";
import { DATA_HELP, outOption, rate, withExamples } from "./flags.js";
import { csvStyle, type InputFlags, withInputFlags } from "./input.js";
import { checkOutputs, say, warn, writeCsv } from "./output.js";
import { readModel, readRowsFor } from "./saved-model.js";

interface Flags extends InputFlags {
  proba?: boolean;
  reject?: number;
  priors?: Priors;
  coverage?: number;
  out?: string;
}

export function definePredict(command: Command): void {
  withModelAndData(command);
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

export function defineTransform(command: Command): void {
  withModelAndData(command);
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
  const { table, rejected, warnings, score } = answerOrRefuse(model, dataset, flags);
  warn(warnings);
  await writeCsv(flags.out, table, csvStyle(dataset, flags));
  if (flags.reject !== undefined)
    say(
      `Rejected ${rejected} of ${counted(dataset.X.rows, "row")}.${rejected > 0 ? " Their predictions are empty." : ""}`,
    );
  if (score) for (const line of [...score.sentences, ...rateLines(score.rates, score.cells)]) say(line);
  else if (dataset.y && !model.intervals && (flags.label ?? flags.labels) !== undefined)
    warn([`None of these labels is among the model's classes, ${listed(model.classes)}, so there is no score.`]);
}

function answerOrRefuse(model: LoadedModel, dataset: Dataset, flags: Flags): NewAnswers {
  try {
    return answerRows(model, dataset, { ...flags, probabilities: flags.proba ? "all" : undefined });
  } catch (error) {
    if (!(error instanceof EvofeatError && error.code === "UNSUPPORTED" && error.option === "reject")) throw error;
    throw badOption(
      "This model cannot reject rows. Leave out --reject, or fit it anew as defe, befe, auto-classifier or online-lda.",
      "reject",
    );
  }
}

/** The labels come along, so that the output is a table to evaluate or to plot. */
async function transform(modelPath: string, path: string, flags: Flags): Promise<void> {
  const { model, dataset } = await open("transform", modelPath, path, flags);
  const { X, y } = dataset;
  const features = model.transform(X);
  const selected = "selected" in model ? (model.selected as readonly number[]) : undefined;
  const nameOf = (at: number): string => model.featureNames?.[selected?.[at] ?? -1] ?? `feature${at + 1}`;
  const header = [
    ...(y ? [dataset.numbers ? "target" : "label"] : []),
    ...Array.from({ length: features.columns }, (_, at) => nameOf(at)),
  ];
  await writeCsv(
    flags.out,
    withIds(dataset, header, (row) => [...(y ? [Number.isNaN(y[row]) ? "" : y[row]] : []), ...features.getRow(row)]),
    csvStyle(dataset, flags),
  );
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

async function open(
  verb: "predict" | "transform",
  modelPath: string,
  path: string,
  flags: Flags,
): Promise<{ model: LoadedModel; dataset: Dataset }> {
  checkOutputs([flags.out], [modelPath, path, flags.labels]);
  const model = readModel(modelPath);
  if (!(verb in model)) {
    const advice =
      verb === "predict"
        ? `Use transform, or fit ${model.method}+${hasTrait(model.method, "needs-numbers") ? "ridge" : "svm"}`
        : "Use predict, or fit with --method defe, befe or pca, which have features";
    throw badOption(`The model in ${modelPath} is ${model.method}, which cannot ${verb}. ${advice}.`);
  }
  if (flags.target && verb === "predict" && !model.intervals)
    throw badOption("The model predicts classes. Name their column with --label.", "target");
  return { model, dataset: await readRowsFor(model, path, flags, verb === "transform") };
}
