import type { Data, Label, Priors, Regressor } from "../src/data/interfaces.js";
import { isSparse } from "../src/data/sparse.js";
import { toView } from "../src/data/to-view.js";
import { percent, valueText } from "../src/evaluation/score-words.js";
import { Impute, type LoadedModel } from "../src/index.js";
import { csvLine, excelStyle } from "../src/io/csv/csv-line.js";
import type { Dataset } from "../src/io/index.js";
import type { Inspection } from "../src/io/inspect.js";
import { describeEmpty, knownLabels, knownNumbers, readForModel } from "../src/io/model-input.js";
import { emptyRows } from "../src/models/profile/profile.js";
import { quantity } from "../src/report/format.js";
import type { Calls, Predictions, Source } from "./messages.js";
import { open, refusing } from "./open-files.js";
import { outcomeOf } from "./outcome.js";

const MOST_PREDICTIONS_SHOWN = 100;

/** Reads new rows on their own terms, and answers for them. `training` fills any cells that they lack. */
export async function classify(
  model: LoadedModel,
  training: Dataset,
  source: Source,
  priors: Priors,
): ReturnType<Calls["classify"]> {
  const { holds, inspect } = await open(source.files);
  let last: Inspection = {};
  const result = refusing(() => ({
    dataset: readForModel(model, (options) => {
      const own = { ...(holds !== "tables" && { label: false as const }), allowMissing: true };
      last = inspect({ ...options, ...source.options, ...own });
      if (last.dataset === undefined) throw last.error;
      return last.dataset;
    }),
  }));
  const outcome = outcomeOf(source, holds, { ...result, roles: "error" in result ? last.roles : [] });
  return { outcome, predictions: "error" in result ? null : await predict(model, training, result.dataset, priors) };
}

async function predict(model: LoadedModel, training: Dataset, data: Dataset, priors: Priors): Promise<Predictions> {
  const { ids, roles } = data;
  const y = model.intervals ? knownNumbers(data) : knownLabels(data, model.classes);
  const X = data.missing > 0 ? (await new Impute().fit(training.X)).transform(data.X) : data.X;
  const answers = model.intervals ? numberAnswers(model as object as Regressor, X) : classAnswers(model, X, priors);
  const empty = emptyRows(toView(data.X, { missing: true }), model.requiredIndex);
  for (const row of empty) answers.rows[row] = null;
  const idOf = (row: number): Label => ids?.[row] ?? row + 1;
  const blank = answers.header.map(() => "");
  const style = excelStyle(data);
  const idTitle = ids ? roles?.find(({ role, place }) => role === "id" && place === "column")?.name : "row";
  const header = [
    (!data.reading?.transpose && idTitle) || "id",
    ...answers.header,
    ...(y ? [model.intervals ? "target" : "label"] : []),
  ];
  const lines = answers.rows.map((cells, row) =>
    csvLine([idOf(row), ...(cells ?? blank), ...(y ? [y[row]] : [])], style),
  );
  return {
    total: lines.length,
    header: ["Row", ...answers.titles],
    shown: answers.rows
      .slice(0, MOST_PREDICTIONS_SHOWN)
      .map((cells, row) => [`${idOf(row)}`, ...(cells ? answers.show(cells) : blank)]),
    warnings: [...describeEmpty(empty, ids), ...describeFilled(data), ...model.warningsFor(X)],
    csv: new Blob([style.mark, csvLine(header, style), ...lines], { type: "text/csv" }),
  };
}

/** A model's answers, as the cells of a CSV file and as the page shows them. */
interface AnswerTable {
  readonly header: readonly string[];
  readonly titles: readonly string[];
  readonly rows: (Label[] | null)[];
  show(cells: readonly Label[]): string[];
}

function classAnswers(model: LoadedModel, X: Data, priors: Priors): AnswerTable {
  const probabilities = model.predictProba(X, { priors });
  return {
    header: ["prediction", "probability"],
    titles: ["Predicted class", "Probability"],
    rows: model
      .predict(X, { priors })
      .map((label, row) => [label, probabilities.get(row, model.classes.indexOf(label))]),
    show: ([label, probability]) => [`${label}`, percent(Number(probability))],
  };
}

function numberAnswers(model: Regressor, X: Data): AnswerTable {
  const intervals = model.predictInterval(X);
  return {
    header: ["prediction", "low", "high"],
    titles: ["Prediction", "90% interval from", "to"],
    rows: model.predict(X).map((value, row) => [value, intervals[row].low, intervals[row].high]),
    show: (cells) => cells.map((value) => valueText(Number(value), Number(cells[2]) - Number(cells[1]))),
  };
}

function describeFilled({ X, missing, ids }: Dataset): string[] {
  if (missing === 0) return [];
  const first = X.values.findIndex(Number.isNaN);
  const row = isSparse(X) ? X.indptr.findIndex((start) => start > first) - 1 : Math.floor(first / X.columns);
  const where = `${missing > 1 ? "the first " : ""}in ${ids ? `“${ids[row]}”` : `row ${row + 1}`}`;
  return [`Filled ${quantity(missing, "empty cell")}, ${where}, with the training rows' mean for the column.`];
}
