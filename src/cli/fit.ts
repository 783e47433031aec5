import type { Command } from "commander";
import type { Label } from "../data/interfaces.js";
import { summarizeChoices } from "../findings/choice-sentences.js";
import { findLeaks } from "../io/leaks.js";
import { runOptionsFor } from "../io/model-input.js";
import { badOption } from "../io/refusals.js";
import { choicesOf } from "../models/base-model.js";
import { DATA_HELP, withExamples } from "./flags.js";
import { type InputFlags, inSharedColumns, readInput, readLike, requireLabels, withInputFlags } from "./input.js";
import {
  buildEstimators,
  inCommandTerms,
  METHODS_HELP,
  type MethodFlags,
  needsLabels,
  withMethodFlags,
  withTargetFor,
} from "./methods.js";
import { checkOutputs, say, warn, writeWhole } from "./output.js";
import { runJob } from "./progress.js";

interface Flags extends InputFlags, MethodFlags {
  method?: string;
  columnsOf?: string;
  out: string;
}

const HOLDS_ROWS =
  "This model holds training rows, which anyone with its file can read. Share it only as you would the data.";

export function defineFit(command: Command): void {
  command
    .argument("<data>", DATA_HELP)
    .option("--method <name>", "one method, or a pipeline (default: auto-classifier, or auto-regressor with --target)")
    .option("--columns-of <data>", "fit only on the columns that this other cohort has too")
    .requiredOption("--out <model.json>", "where to save the model");
  withInputFlags(withMethodFlags(command), { writesCsv: false }).addHelpText("after", METHODS_HELP).action(fit);
  withExamples(command, [
    "fit faces/ --size 46x56 --out model.json",
    "fit spectra.csv --target oil --out model.json",
    "fit table.csv --impute --method mrmr+svm --set mrmr.count=50 --out model.json",
  ]);
}

async function fit(path: string, given: Flags): Promise<void> {
  if (given.method?.includes(","))
    throw badOption("fit takes one method. Compare several with evaluate, or chain them with +.");
  const flags = withTargetFor(given.method === undefined ? [] : [given.method], given);
  const methodFor = (numbers: unknown): string => given.method ?? (numbers ? "auto-regressor" : "auto-classifier");
  // Settings are checked before the data is read, and a file may then say by itself that it has a target.
  buildEstimators([methodFor(flags.target)], flags);
  checkOutputs([flags.out], [path, flags.labels, flags.columnsOf]);
  const whole = await readInput(path, flags);
  const other =
    flags.columnsOf &&
    (await readLike(flags.columnsOf, { ...flags, classes: undefined, skipUnlabelled: undefined, impute: true }, whole, {
      label: false,
    }));
  const [dataset] = other ? inSharedColumns(whole, other, flags.columnsOf as string) : [whole];
  const method = methodFor(dataset.numbers);
  const estimator = buildEstimators([method], withTargetFor([method], { ...flags, target: dataset.numbers }))[method];
  const { y } = needsLabels(method) ? requireLabels(dataset, flags) : dataset;
  if (needsLabels(method))
    warn(
      findLeaks(dataset)
        .filter(({ option }) => option === "ignore")
        .map(({ message }) => message),
    );
  const model = await runJob((run) => estimator.fit(dataset.X, y as Label[], { ...runOptionsFor(dataset), ...run }));
  for (const sentence of summarizeChoices([choicesOf(model)])) say(`${method}: ${sentence}`);
  warn([...model.warnings.map((warning) => inCommandTerms(warning, method)), ...(model.holdsRows ? [HOLDS_ROWS] : [])]);
  await writeWhole(flags.out, [JSON.stringify(model), "\n"]);
}
