import type { Command } from "commander";
import { sum } from "../data/dense.js";
import { encodeLabels } from "../data/labels.js";
import { selectionOf } from "../evaluation/model-steps.js";
import type { Cell } from "../findings/answers.js";
import { ColumnEvidence } from "../findings/column-evidence.js";
import { under } from "../findings/investigate.js";
import type { Labelled } from "../findings/study.js";
import { type Subject, subjectOf } from "../findings/subject.js";
import { distinctWarnings } from "../findings/warnings.js";
import { findLeaks } from "../io/leaks.js";
import { badOption } from "../io/refusals.js";
import type { Selection } from "../models/selector-model.js";
import { hasTrait, methods } from "../registry.js";
import { stratifiedFolds } from "../scoring/splits.js";
import { evidenceCells, evidenceHeader } from "./findings-data.js";
import { DATA_HELP, outOption, wholeNumber, withExamples } from "./flags.js";
import { csvStyle, type InputFlags, readInput, requireLabels, withInputFlags } from "./input.js";
import { buildEstimators, type MethodFlags, methodsWith, partsOf, withMethodFlags, withTargetFor } from "./methods.js";
import { checkOutputs, say, warn, writeCsv } from "./output.js";
import { runJob } from "./progress.js";

interface Flags extends InputFlags, MethodFlags {
  method: string;
  count: number;
  folds?: number;
  out?: string;
}

/** The selectors that can be asked for so many columns. */
const COUNTED = methodsWith("selects").filter((name) => "count" in methods[name].rules);
const LEAST_LARGE_COUNT = 1000;
const TAIL_RATIO = 20;

export function defineSelect(command: Command): void {
  command
    .argument("<data>", DATA_HELP)
    .requiredOption("--count <columns>", "how many to pick", wholeNumber(1))
    .option("--method <name>", `${COUNTED.join(" or ")}, after any steps such as normalize+log+`, "mrmr")
    .option("--folds <count>", "also pick in each fold, and say how often each column was picked", wholeNumber(2))
    .addOption(outOption());
  withInputFlags(withMethodFlags(command)).action(select);
  withExamples(command, [
    "select table.csv --count 20 --set criterion=jmi",
    "select counts.tsv --transpose --labels samples.csv --method normalize+log+forward-selection --count 10 --folds 10",
  ]);
}

async function select(path: string, given: Flags): Promise<void> {
  const selector = selectorOf(given.method);
  const flags = withTargetFor([given.method], given);
  if (!COUNTED.includes(selector)) {
    throw badOption(
      `${selector} settles by itself how many columns it keeps. To see them, use evaluate --method ${selector}+${flags.target ? "ridge" : "defe"} --importance.`,
    );
  }
  const set = [...(flags.set ?? []), { method: selector, name: "count", value: flags.count }];
  const estimator = buildEstimators([flags.method], { ...flags, set })[flags.method];
  if (flags.set?.some(({ method = selector, name }) => method === selector && name === "count")) {
    warn([`--count sets how many columns ${selector} picks, and wins over --set.`]);
  }
  checkOutputs([flags.out], [path, flags.labels]);
  const dataset = requireLabels(await readInput(path, flags), flags);
  warn(findLeaks(dataset).map(({ message }) => message));
  const { y, groups, imageSize, series } = dataset;
  const splits = flags.folds === undefined ? [] : stratifiedFolds(y, { folds: flags.folds, groups, seed: flags.seed });

  const subject = subjectOf(dataset);
  const { view } = subject;
  const models = await runJob(async (run) => {
    const fitted = [];
    for (const rows of [[...y.keys()], ...splits.map(({ train }) => train)]) {
      run.onProgress?.({ stage: "selections", path: [], done: fitted.length, total: splits.length + 1 });
      const options = { groups: groups && rows.map((row) => groups[row]), imageSize, series, ...under(selector, run) };
      const labels = rows.map((row) => y[row]);
      fitted.push(await estimator.fit(view.selectRows(rows), labels, options));
    }
    return fitted;
  });
  const [whole, ...parts] = models.map((model) => selectionOf(model) as Selection);
  const evidence = new ColumnEvidence(subject, [...y.keys()], models[0]);
  warn([...distinctWarnings(models.flatMap(({ warnings }) => warnings)), ...evidence.warningsOn(whole.selected)]);
  if (partsOf(flags.method).length === 1 && isRawCounts(dataset)) {
    say(
      `These look like raw counts, whose long tails and unequal totals hide markers. Try --method normalize+log+${selector}.`,
    );
  }
  await writeCsv(flags.out, selectionRows(whole, parts, evidence, subject), csvStyle(dataset, flags));
}

/** The last step, which must select. The steps before it must keep columns, or the picks would not be the data's. */
function selectorOf(name: string): string {
  if (name.includes(","))
    throw badOption("select takes one method. Compare several with evaluate, or chain steps with +.");
  const parts = partsOf(name);
  const last = parts[parts.length - 1];
  if (!hasTrait(last, "selects")) {
    throw badOption(`${last} picks no columns. End --method with ${COUNTED.join(" or ")}.`);
  }
  const mixing = parts.find((part) => !hasTrait(part, "selects") && !hasTrait(part, "keeps-columns"));
  if (mixing === undefined) return last;
  throw badOption(
    `${mixing} does not pass the data's columns on, so ${last} could not pick among them. Before it, use ${methodsWith("keeps-columns").join(", ")}.`,
  );
}

/** Whole numbers from 0 up, of which the largest is far above the mean. Pixels and ratings have no such tail. */
function isRawCounts({ X: { values } }: Labelled): boolean {
  if (!values.every((value) => Number.isInteger(value) && value >= 0)) return false;
  const least = Math.max(LEAST_LARGE_COUNT, (TAIL_RATIO * sum(values)) / values.length);
  return values.some((value) => value > least);
}

/** The picks on all rows in their order, then those that only some folds made, commonest first. */
function* selectionRows(
  whole: Selection,
  parts: readonly Selection[],
  evidence: ColumnEvidence,
  { columnName, targets, y }: Subject,
): Generator<Cell[]> {
  const header = evidenceHeader(targets ? [] : encodeLabels(y).classes);
  const picked = new Map<number, number>();
  for (const { selected } of parts) for (const column of selected) picked.set(column, (picked.get(column) ?? 0) + 1);
  const times = (column: number): number => picked.get(column) ?? 0;
  const row = (column: number, rank?: number, score?: number): Cell[] => [
    ...[rank, columnName(column), column, score],
    ...(parts.length > 0 ? [times(column), times(column) / parts.length] : []),
    ...evidenceCells(evidence.of(column), header),
  ];
  yield ["rank", "column", "index", "score", ...(parts.length > 0 ? ["folds", "share"] : []), ...header];
  for (const [at, column] of whole.selected.entries()) yield row(column, at + 1, whole.scores[at]);
  const ranked = new Set(whole.selected);
  const others = [...picked.keys()].filter((column) => !ranked.has(column));
  for (const column of others.sort((a, b) => times(b) - times(a) || a - b)) yield row(column);
}
