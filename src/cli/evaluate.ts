import { basename, resolve } from "node:path";
import { type Command, Option } from "commander";
import { investigate } from "../findings/investigate.js";
import { cohortStudy, type SplitFlags, splitStudy } from "../findings/study.js";
import { findLeaks, requireScorable } from "../io/leaks.js";
import { badOption } from "../io/refusals.js";
import { findingsJson, predictionRows, rankingRows } from "./findings-data.js";
import { findingsText } from "./findings-text.js";
import { commaList, DATA_HELP, wholeNumber, withExamples } from "./flags.js";
import { csvStyle, inSharedColumns, readInput, requireLabels, withInputFlags } from "./input.js";
import {
  buildEstimators,
  inCommandTerms,
  METHODS_HELP,
  METRICS,
  type MethodFlags,
  predicts,
  withMethodFlags,
  withTargetFor,
} from "./methods.js";
import { checkOutputs, say, warn, writeCsv, writeWhole } from "./output.js";
import { runJob } from "./progress.js";
import { type CohortFlags, readCohort } from "./read-cohort.js";

interface Flags extends CohortFlags, MethodFlags, SplitFlags {
  priors?: "training" | "equal";
  permutations?: number;
  report?: string;
  importance?: string;
  method?: string[];
  test?: string;
  json?: boolean;
  predictions?: string;
}

const DEFAULT_METHODS = ["auto-classifier", "defe", "befe", "slice-aggregate", "shrinkage-lda", "svm"];
const DEFAULT_REGRESSORS = ["auto-regressor", "pls", "ridge"];

export function defineEvaluate(command: Command): void {
  const perClass = new Option("--train-per-class <count>", "in place of folds, train on this many rows a class");
  const cohort = new Option("--test <data>", "in place of folds, train on all the data and test on this second cohort");
  command
    .argument("<data>", DATA_HELP)
    .option(
      "--method <names>",
      `with commas between (default: ${DEFAULT_METHODS.join(", ")}; with --target: ${DEFAULT_REGRESSORS.join(", ")})`,
      commaList,
    )
    .option("--folds <count>", "stratified folds (default: 5)", wholeNumber(2))
    .addOption(perClass.argParser(wholeNumber(1)).conflicts("folds"))
    .option("--repeats <count>", "how often to split anew (default: 1, or 10 with --train-per-class)", wholeNumber(1))
    .addOption(cohort.conflicts(["folds", "trainPerClass", "repeats"]))
    .option("--test-labels <file>", "the second cohort's labels, where they are in a file of their own")
    .addOption(
      new Option("--metric <name>", "what ranks the methods (default: accuracy, or rmse with --target)").choices(
        Object.keys(METRICS),
      ),
    )
    .addOption(
      new Option(
        "--priors <priors>",
        "how common the models take the classes to be (default: equal for balanced-accuracy)",
      ).choices(["training", "equal"]),
    )
    .option("--positive <class>", "the class that average-precision scores (default: the rarer of two)")
    .option("--permutations <count>", "test each method against this many shuffles of the labels", wholeNumber(1))
    .option("--json", "print the results as JSON")
    .option("--report <file.html>", "write a page of plots that opens offline")
    .option(
      "--predictions <file.csv>",
      "write what each method made of each held-out row, with probabilities or intervals",
    )
    .option("--importance <file.csv>", "write each column's weight in the best method, and its own statistics");
  withInputFlags(withMethodFlags(command)).addHelpText("after", METHODS_HELP).action(evaluate);
  withExamples(command, [
    "evaluate table.csv --label diagnosis --report report.html",
    "evaluate spectra.csv --target oil --report report.html",
    "evaluate faces/ --train-per-class 5 --method befe,svm",
    "evaluate genes.tsv --transpose --labels samples.csv --method mrmr+svm --set mrmr.count=5,10,20",
    "evaluate discovery.csv --test validation.csv --method defe --permutations 200",
  ]);
}

function requireScorableMethods(names: readonly string[], flags: Flags): void {
  const ofClasses = (["trainPerClass", "priors", "positive"] as const).find((name) => flags[name] !== undefined);
  if (flags.target && ofClasses)
    throw badOption(
      `--${ofClasses.replace(/[A-Z]/g, "-$&").toLowerCase()} is for classes, and the target is a number. Leave it out.`,
    );
  const unscored = names.find((name) => !predicts(name));
  const [kind, example] = flags.target ? ["regressor", "ridge"] : ["classifier", "svm"];
  if (unscored)
    throw badOption(`${unscored} labels no rows, so it cannot be scored. Add a ${kind}, as in ${unscored}+${example}.`);
}

async function evaluate(path: string, given: Flags): Promise<void> {
  const namesFor = ({ target }: Flags): string[] => given.method ?? (target ? DEFAULT_REGRESSORS : DEFAULT_METHODS);
  let flags = { ...withTargetFor(given.method ?? [], given) };
  requireScorableMethods(namesFor(flags), flags);
  if (flags.testLabels !== undefined && flags.test === undefined)
    throw badOption("--test-labels labels a second cohort. Name that cohort's data with --test.");
  if (flags.trainPerClass !== undefined && flags.group !== undefined)
    throw badOption(
      "--train-per-class cannot be used with --group, since it draws single rows. Use --folds in its place.",
    );
  if (flags.excel && flags.predictions === undefined && flags.importance === undefined)
    throw badOption("--excel says how to write CSV, and none was asked for. Add --predictions or --importance.");
  // Settings are checked before the data is read, and built again once the type of its labels is known.
  buildEstimators(namesFor(flags), flags);
  checkOutputs([flags.report, flags.predictions, flags.importance], [path, flags.labels, flags.test, flags.testLabels]);

  const whole = requireLabels(await readInput(path, flags), flags);
  const [training, cohort] =
    flags.test === undefined ? [whole] : inSharedColumns(whole, await readCohort(flags.test, flags, whole), flags.test);
  // A file may say by itself that it has a target.
  if (training.numbers) flags = { ...flags, target: flags.target || true };
  const names = namesFor(flags);
  requireScorableMethods(names, withTargetFor(names, flags));
  // One row of each class is enough to learn from, where other rows do the testing.
  if (flags.test === undefined) requireScorable(training);
  const suspicions = findLeaks(training).map(({ message }) => message);
  warn(suspicions);
  const study = cohort
    ? cohortStudy(training, cohort, basename(resolve(flags.test as string)))
    : splitStudy(training, flags);
  warn(study.leaks);
  flags.positive = study.dataset.y.find((label) => String(label) === given.positive) ?? given.positive;
  const estimators = buildEstimators(names, flags);
  const inquiry = {
    title: basename(resolve(path)),
    metric: METRICS[flags.metric ?? ""],
    priors: flags.priors,
    positive: flags.positive,
    seed: flags.seed,
    shuffles: flags.permutations,
    isDrawn: flags.report !== undefined,
    keepsAllColumns:
      flags.importance !== undefined || (flags.json && !training.imageSize && names.some((name) => name.includes("+"))),
    goesOn: given.method === undefined && flags.set === undefined,
    reword: inCommandTerms,
  };
  const findings = await runJob((run) =>
    investigate(estimators, { ...study, leaks: [...suspicions, ...study.leaks] }, { ...inquiry, ...run }),
  );
  warn(findings.notes);
  const showsColumns = training.imageSize === undefined || flags.importance !== undefined;
  if (flags.json) console.log(JSON.stringify(findingsJson(findings, showsColumns), null, 2));
  else {
    say("");
    console.log(findingsText(findings, showsColumns));
  }
  const style = csvStyle(training, flags);
  if (flags.predictions !== undefined) await writeCsv(flags.predictions, predictionRows(findings), style);
  if (flags.importance !== undefined) await writeCsv(flags.importance, rankingRows(findings), style);
  if (flags.report !== undefined) {
    // The report carries a plotting library, which the other verbs should not wait for.
    const { toHtml } = await import("../report/to-html.js");
    await writeWhole(flags.report, [toHtml(findings)]);
  }
}
