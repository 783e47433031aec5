import type { Command } from "commander";
import { toView } from "../core/to-view.js";
import { stratifiedFolds } from "../evaluation/splits.js";
import { DATA_HELP, outOption, wholeNumber, withExamples } from "./flags.js";
import { type InputFlags, readInput, requireLabels, withInputFlags } from "./input.js";
import { buildEstimators, type MethodFlags, withMethodFlags } from "./methods.js";
import { type Cell, checkOutputs, warn, writeCsv } from "./output.js";
import { runJob } from "./progress.js";

interface Flags extends InputFlags, MethodFlags {
  count: number;
  folds?: number;
  out?: string;
}

interface Selection {
  readonly selected: readonly number[];
  readonly scores: readonly number[];
}

export function addSelect(program: Command): void {
  const command = program
    .command("select")
    .description("pick the most telling columns by mRMR, as CSV")
    .argument("<data>", DATA_HELP)
    .requiredOption("--count <columns>", "how many to pick", wholeNumber(1))
    .option("--folds <count>", "also pick in each fold, and say how often each column was picked", wholeNumber(2))
    .addOption(outOption());
  withInputFlags(withMethodFlags(command)).action(select);
  withExamples(command, [
    "select table.csv --count 20 --set criterion=quotient",
    "select genes.tsv --transpose --labels samples.csv --count 50 --folds 10",
  ]);
}

async function select(path: string, flags: Flags): Promise<void> {
  const set = [...(flags.set ?? []), { method: "mrmr", name: "count", value: flags.count }];
  const { mrmr } = buildEstimators(["mrmr"], { ...flags, set });
  checkOutputs([flags.out], [path, flags.labels]);
  const { X, y, groups, featureNames } = requireLabels(await readInput(path, flags));
  const splits = flags.folds === undefined ? [] : stratifiedFolds(y, { folds: flags.folds, groups, seed: flags.seed });

  const view = toView(X, { missing: true });
  const warnings: string[] = [];
  const [whole, ...parts] = await runJob(async ({ onProgress, workers }) => {
    const selections: Selection[] = [];
    for (const rows of [[...y.keys()], ...splits.map(({ train }) => train)]) {
      onProgress?.({ stage: "selections", path: [], done: selections.length, total: splits.length + 1 });
      const model = await mrmr.fit(
        view.selectRows(rows),
        rows.map((row) => y[row]),
        {
          workers,
          onProgress: onProgress && ((progress): void => onProgress({ ...progress, path: ["mrmr", ...progress.path] })),
        },
      );
      warnings.push(...model.warnings);
      // Under --impute, the selector is a pipeline's last step.
      selections.push(((model as { steps?: object[] }).steps?.at(-1) ?? model) as Selection);
    }
    return selections;
  });
  warn(warnings);
  await writeCsv(flags.out, selectionRows(whole, parts, featureNames));
}

/** The picks on all rows in their order, then those that only some folds made, commonest first. */
function* selectionRows(whole: Selection, parts: readonly Selection[], names?: readonly string[]): Generator<Cell[]> {
  const picked = new Map<number, number>();
  for (const { selected } of parts) for (const column of selected) picked.set(column, (picked.get(column) ?? 0) + 1);
  const times = (column: number): number => picked.get(column) ?? 0;
  const row = (column: number, rank?: number, score?: number): Cell[] => [
    ...[rank, names?.[column] ?? `column ${column + 1}`, column, score],
    ...(parts.length > 0 ? [times(column), times(column) / parts.length] : []),
  ];
  yield ["rank", "column", "index", "score", ...(parts.length > 0 ? ["folds", "share"] : [])];
  for (const [at, column] of whole.selected.entries()) yield row(column, at + 1, whole.scores[at]);
  const ranked = new Set(whole.selected);
  const others = [...picked.keys()].filter((column) => !ranked.has(column));
  for (const column of others.sort((a, b) => times(b) - times(a) || a - b)) yield row(column);
}
