import type { Priors } from "../src/data/interfaces.js";
import { isSparse } from "../src/data/sparse.js";
import type { Cell } from "../src/findings/answers.js";
import { answerRows } from "../src/findings/answers.js";
import { quantity } from "../src/findings/format.js";
import { percent, valueText } from "../src/findings/score-words.js";
import { csvLine, excelStyle } from "../src/io/csv/csv-line.js";
import type { Dataset } from "../src/io/dataset.js";
import type { Inspection } from "../src/io/inspect.js";
import { readForModel } from "../src/io/model-input.js";
import type { LoadedModel } from "../src/load-model.js";
import type { Calls, Predictions, Source } from "./messages.js";
import { open, refusing } from "./open-files.js";
import { outcomeOf } from "./outcome.js";

const MOST_PREDICTIONS_SHOWN = 100;
const TITLES: Readonly<Record<string, string>> = {
  prediction: "Prediction",
  probability: "Probability",
  low: "90% interval from",
  high: "to",
  label: "True class",
  target: "Measured",
};

/** Reads new rows on their own terms, and answers for them as the command would. */
export async function classify(model: LoadedModel, source: Source, priors: Priors): ReturnType<Calls["classify"]> {
  const { holds, inspect } = await open(source.files);
  let last: Inspection = {};
  const result = refusing(() => ({
    dataset: readForModel(model, (options) => {
      last = inspect({ ...options, ...source.options, ...(holds !== "tables" && { label: false as const }) });
      if (last.dataset === undefined) throw last.error;
      return last.dataset;
    }),
  }));
  const outcome = outcomeOf(source, holds, {
    ...result,
    sheets: last.sheets,
    roles: "error" in result ? last.roles : [],
  });
  return { outcome, predictions: "error" in result ? null : predict(model, result.dataset, priors) };
}

function predict(model: LoadedModel, data: Dataset, priors: Priors): Predictions {
  const { table, warnings, score } = answerRows(model, data, { priors, probabilities: "own" });
  const named = data.ids ? table : table.map((cells, row) => [row === 0 ? "row" : `row ${row}`, ...cells]);
  const [header, ...rows] = named;
  const show = (cells: readonly Cell[]): string[] =>
    cells.map((cell, at) => {
      if (typeof cell !== "number" || at === 0 || at > (model.intervals ? 3 : 2)) return String(cell ?? "");
      return model.intervals
        ? valueText(cell, Number(cells[3]) - Number(cells[2]))
        : at === 2
          ? percent(cell)
          : String(cell);
    });
  const style = excelStyle(data);
  return {
    total: rows.length,
    header: header.map((heading, at) =>
      at > 0 && Object.hasOwn(TITLES, String(heading)) ? TITLES[String(heading)] : String(heading),
    ),
    shown: rows.slice(0, MOST_PREDICTIONS_SHOWN).map(show),
    warnings: [...describeFilled(data), ...warnings],
    score,
    csv: new Blob([style.mark, ...named.map((cells) => csvLine(cells, style))], { type: "text/csv" }),
  };
}

function describeFilled({ X, missing, ids }: Dataset): string[] {
  if (missing === 0) return [];
  const first = X.values.findIndex(Number.isNaN);
  const row = isSparse(X) ? X.indptr.findIndex((start) => start > first) - 1 : Math.floor(first / X.columns);
  const where = `${missing > 1 ? "the first " : ""}in ${ids ? `“${ids[row]}”` : `row ${row + 1}`}`;
  return [`Filled ${quantity(missing, "empty cell")}, ${where}, with the training rows' mean for the column.`];
}
