import { basename, resolve } from "node:path";
import { type Command, Option } from "commander";
import type { Split } from "../core/folds.js";
import { compare } from "../evaluation/compare.js";
import { perClassSplits, stratifiedFolds } from "../evaluation/splits.js";
import { runOptionsFor } from "../io/model-input.js";
import { badOption } from "../io/refusals.js";
import { METRICS, type MetricName, predictionRows, resultsJson, resultsTable } from "./evaluation-results.js";
import { commaList, DATA_HELP, wholeNumber, withExamples } from "./flags.js";
import { type InputFlags, type Labelled, readInput, requireLabels, withInputFlags } from "./input.js";
import { buildEstimators, METHODS_HELP, type MethodFlags, withMethodFlags } from "./methods.js";
import { checkOutputs, say, warn, writeCsv, writeWhole } from "./output.js";
import { runJob } from "./progress.js";

interface Flags extends InputFlags, MethodFlags {
  method?: string[];
  folds?: number;
  trainPerClass?: number;
  repeats?: number;
  metric: string;
  json?: boolean;
  report?: string;
  predictions?: string;
}

const DEFAULT_METHODS = ["defe", "befe", "slice-aggregate", "shrinkage-lda", "svm"];
const DEFAULT_FOLDS = 5;

export function addEvaluate(program: Command): void {
  const perClass = new Option("--train-per-class <count>", "in place of folds, train on this many rows a class");
  const command = program
    .command("evaluate")
    .description("compare methods on held-out rows")
    .argument("<data>", DATA_HELP)
    .option("--method <names>", `with commas between (default: ${DEFAULT_METHODS.join(", ")})`, commaList)
    .option("--folds <count>", `stratified folds (default: ${DEFAULT_FOLDS})`, wholeNumber(2))
    .addOption(perClass.argParser(wholeNumber(1)).conflicts(["folds", "group"]))
    .option("--repeats <count>", "how often to split anew (default: 1, or 10 with --train-per-class)", wholeNumber(1))
    .addOption(
      new Option("--metric <name>", "what ranks the methods").choices(Object.keys(METRICS)).default("accuracy"),
    )
    .option("--json", "print the results as JSON")
    .option("--report <file.html>", "write a page of plots that opens offline")
    .option("--predictions <file.csv>", "write what each method made of each held-out row");
  withInputFlags(withMethodFlags(command)).addHelpText("after", METHODS_HELP).action(evaluate);
  withExamples(command, [
    "evaluate table.csv --label diagnosis --report report.html",
    "evaluate faces/ --train-per-class 5 --method befe,svm",
    "evaluate genes.tsv --transpose --labels samples.csv --method mrmr+svm --set mrmr.count=50",
  ]);
}

async function evaluate(path: string, flags: Flags): Promise<void> {
  const estimators = buildEstimators(flags.method ?? DEFAULT_METHODS, flags);
  const unscored = Object.keys(estimators).find((name) => /(^|\+)(pca|mrmr|standardize|impute)$/i.test(name));
  if (unscored)
    throw badOption(`${unscored} labels no rows, so it cannot be scored. Add a classifier, as in ${unscored}+svm.`);
  checkOutputs([flags.report, flags.predictions], [path, flags.labels]);
  const dataset = requireLabels(await readInput(path, flags));
  const splits = makeSplits(dataset, flags);
  const metric: MetricName = METRICS[flags.metric];

  const comparison = await runJob((run) =>
    compare(estimators, dataset.X, dataset.y, { splits, metric, ...runOptionsFor(dataset), ...run }),
  );
  warn(comparison.methods.flatMap(({ warnings }) => warnings));
  if (flags.json) console.log(JSON.stringify(resultsJson(dataset, comparison, metric), null, 2));
  else {
    say("");
    console.log(resultsTable(comparison, metric));
  }
  if (flags.predictions !== undefined) await writeCsv(flags.predictions, predictionRows(dataset, comparison));
  if (flags.report !== undefined) {
    // The report carries a plotting library, which the other verbs should not wait for.
    const { createReport } = await import("../report/create-report.js");
    const options = { title: basename(resolve(path)), estimators, metric, seed: flags.seed };
    await writeWhole(flags.report, [await runJob((run) => createReport(dataset, comparison, { ...options, ...run }))]);
  }
}

function makeSplits({ y, groups }: Labelled, { folds, trainPerClass, repeats, seed }: Flags): Split[] {
  if (trainPerClass !== undefined) return perClassSplits(y, { train: trainPerClass, repeats, seed });
  const units = groups ? new Set(groups).size : y.length;
  return stratifiedFolds(y, { folds: folds ?? Math.max(2, Math.min(DEFAULT_FOLDS, units)), repeats, groups, seed });
}
