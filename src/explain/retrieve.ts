import { keptColumns } from "../columns/column-map.js";
import { someColumnVaries, standardizeColumns } from "../columns/varying-columns.js";
import { applyStep } from "../compose/pipeline/model.js";
import { batches } from "../data/batches.js";
import type { Dense } from "../data/dense.js";
import { fromMatrix, indicesWhere, pickRows, rowOf, zeros } from "../data/dense.js";
import { EvofeatError, show } from "../data/errors.js";
import type { Classifier, DataWithGaps, Transformer } from "../data/interfaces.js";
import { between, checkOptions, integer } from "../data/options.js";
import { finish } from "../data/steps.js";
import { hasNoRows, toView } from "../data/to-view.js";
import type { View } from "../data/view.js";
import { preparationOf } from "../evaluation/model-steps.js";
import { scaleRows } from "../kernels/algebra/columns.js";
import { multiply, transposed } from "../kernels/algebra/product.js";
import { coordinates, scaleEachColumn, scaleEachRow, squaredLengths } from "../linalg/rows.js";
import { BaseModel, dataFor } from "../models/base-model.js";
import { areRejected } from "../models/profile/unlike-rows.js";
import { runsOf } from "../ridge/run-weights.js";

/** The options of `retrieve`. */
export interface RetrieveOptions {
  /** The rows to give for each query. Default 10. */
  count?: number;
  /** The share of genuine queries that may be taken for an unknown class, and ranked by the cosine. Default 0.02; 0 turns that off. */
  reject?: number;
}

/** A row of the gallery. */
export interface Match {
  /** Its place in the gallery, from 0. */
  readonly index: number;
  /** The chance that it shares the query's class or, for a query that the model rejects, their cosine. */
  readonly score: number;
}

const CELLS_PER_BATCH = 1 << 22;

/**
 * For each query, the gallery's best rows, by the chance that the two share a class. A query that the model rejects is of no class
 * that it knows, and is ranked by the cosine of the standardised columns instead.
 */
export function retrieve(
  model: Classifier,
  queries: DataWithGaps,
  gallery: DataWithGaps,
  options?: RetrieveOptions,
): Match[][] {
  return searchGallery(model, queries, gallery, options).map(({ matches }) => matches);
}

/** The same, with how each query was ranked. */
export function searchGallery(
  model: Classifier,
  queries: DataWithGaps,
  gallery: DataWithGaps,
  options?: RetrieveOptions,
): { by: "class" | "cosine"; matches: Match[] }[] {
  const { count = 10, reject = 0.02 } = checkOptions("retrieve", options, { count: integer(1), reject: between(0, 1) });
  if (!("predictProba" in Object(model)))
    throw new EvofeatError(
      "INVALID_OPTION",
      `retrieve was given ${show(model)} with no predictProba. Pass a fitted classifier.`,
    );
  if (hasNoRows(queries)) return [];
  const own = model instanceof BaseModel ? model : undefined;
  const asked = toView(queries, { columns: own?.featureCount, shape: own?.shape, missing: true });
  const known = toView(gallery, { columns: asked.columns, shape: own?.shape, missing: true });
  const [ofQueries, ofGallery] = [asked, known].map((view) => fromMatrix(model.predictProba(dataFor(model, view))));
  const isUnknown = own && reject > 0 ? areRejected(own, asked, reject) : [];
  const cosines = isUnknown.includes(true) ? cosinesWith(model, known) : undefined;
  const size = Math.ceil(CELLS_PER_BATCH / Math.max(known.rows, asked.columns));
  return runsOf(asked.rows, Math.ceil(asked.rows / size)).flatMap((rows) => {
    const unknown = rows.filter((row) => isUnknown[row]);
    const [shared, alike] = [
      finish(coordinates(pickRows(ofQueries, rows), ofGallery)),
      unknown.length > 0 && cosines?.(asked.selectRows(unknown)),
    ];
    return Array.from(rows, (row, at) =>
      alike && isUnknown[row]
        ? { by: "cosine" as const, matches: bestMatches(rowOf(alike, unknown.indexOf(row)), count) }
        : { by: "class" as const, matches: bestMatches(rowOf(shared, at), count) },
    );
  });
}

function bestMatches(scores: Float64Array, count: number): Match[] {
  const least = scores.toSorted()[Math.max(0, scores.length - count)];
  const best = indicesWhere(scores.length, (index) => scores[index] >= least).sort(
    (a, b) => scores[b] - scores[a] || a - b,
  );
  return Array.from(best.subarray(0, count), (index) => ({ index, score: scores[index] }));
}

/** Gives queries × gallery. Rows first pass the model's own preparation, such as Normalize and Log, and the gallery sets the scale. */
function cosinesWith(model: object, gallery: View): (queries: View) => Dense {
  const prepare = (view: View): View => (preparationOf(model) as Transformer[]).reduce(applyStep, view);
  const prepared = prepare(gallery);
  if (!finish(someColumnVaries(prepared))) return ({ rows }) => zeros(rows, gallery.rows);
  const { kept, scaling } = finish(standardizeColumns(prepared));
  const rows = { view: keptColumns(prepared, kept), scaling };
  const lengths = Float64Array.from(
    Array.from(batches(rows.view)).flatMap((batch) =>
      Array.from(squaredLengths(scaleRows(batch.rows, scaling)), Math.sqrt),
    ),
  );
  return (queries) => {
    const scaled = scaleRows(keptColumns(prepare(queries), kept), scaling);
    const own = squaredLengths(scaled).map(Math.sqrt);
    return scaleEachColumn(
      scaleEachRow(finish(multiply(scaled, transposed(rows))), (row) => 1 / (own[row] || 1)),
      lengths.map((length) => 1 / (length || 1)),
    );
  };
}
