import type { Priors } from "../src/data/interfaces.js";
import { toView } from "../src/data/to-view.js";
import { Impute, type LoadedModel } from "../src/index.js";
import { csvLine, excelStyle } from "../src/io/csv/csv-line.js";
import type { Dataset } from "../src/io/index.js";
import type { Inspection } from "../src/io/inspect.js";
import { knownLabels, readForModel } from "../src/io/model-input.js";
import { emptyRows } from "../src/models/profile/profile.js";
import { percent, quantity } from "../src/report/format.js";
import type { Calls, Predictions, Source } from "./messages.js";
import { open, refusing } from "./open-files.js";
import { outcomeOf } from "./outcome.js";

const MOST_PREDICTIONS_SHOWN = 100;

/** Reads new rows on their own terms, and labels them. `training` fills any cells that they lack. */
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
      const own = holds === "images" ? { label: false as const } : { allowMissing: true };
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
  const y = knownLabels(data, model.classes);
  const X = data.missing > 0 ? (await new Impute().fit(training.X)).transform(data.X) : data.X;
  const probabilities = model.predictProba(X, { priors });
  const empty = new Set(emptyRows(toView(data.X, { missing: true }), model.requiredIndex));
  const rows = model.predict(X, { priors }).map((label, row) => ({
    id: ids?.[row] ?? row + 1,
    label: empty.has(row) ? "" : label,
    probability: empty.has(row) ? "" : probabilities.get(row, model.classes.indexOf(label)),
  }));
  const unanswered = [...empty].map((row) => `“${rows[row].id}”`).slice(0, MOST_PREDICTIONS_SHOWN);
  const style = excelStyle(data);
  const idTitle = ids ? roles?.find(({ role, place }) => role === "id" && place === "column")?.name : "row";
  const header = [(!data.reading?.transpose && idTitle) || "id", "prediction", "probability", ...(y ? ["label"] : [])];
  const lines = rows.map((row, at) => csvLine([...Object.values(row), ...(y ? [y[at]] : [])], style));
  return {
    total: rows.length,
    shown: rows
      .slice(0, MOST_PREDICTIONS_SHOWN)
      .map((row) => [`${row.id}`, `${row.label}`, row.label === "" ? "" : percent(Number(row.probability))]),
    warnings: [
      ...(empty.size > 0 ? [`With no measurement, these rows have no prediction: ${unanswered.join(", ")}.`] : []),
      ...describeFilled(data),
      ...model.warningsFor(X),
    ],
    csv: new Blob([style.mark, csvLine(header, style), ...lines], { type: "text/csv" }),
  };
}

function describeFilled({ X, missing, ids }: Dataset): string[] {
  if (missing === 0) return [];
  const row = Math.floor(X.values.findIndex(Number.isNaN) / X.columns);
  const where = `${missing > 1 ? "the first " : ""}in ${ids ? `“${ids[row]}”` : `row ${row + 1}`}`;
  return [`Filled ${quantity(missing, "empty cell")}, ${where}, with the training rows' mean for the column.`];
}
