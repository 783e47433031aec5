import { Matrix } from "ml-matrix";
import { scalingOfAll } from "../columns/column-map.js";
import { standardizeColumns } from "../columns/varying-columns.js";
import { range, rowOf } from "../data/dense.js";
import { counted, EvofeatError, show } from "../data/errors.js";
import type { Data, Labels } from "../data/interfaces.js";
import { encodeLabels } from "../data/labels.js";
import { anything, checkOptions, flag, integer, seed } from "../data/options.js";
import { DEFAULT_SEED, Random } from "../data/random.js";
import { finish } from "../data/steps.js";
import { toView } from "../data/to-view.js";
import { requireSameLength } from "../scoring/splits.js";

/** 1.6 GB of features. A pair costs about 32 more cells in bookkeeping. */
const MOST_CELLS = 200_000_000;

/** The options of `pairFeatures`. */
export interface PairOptions {
  /** Each query's class. With `galleryLabels`, it gives the pairs their `y`. */
  queryLabels?: Labels;
  /** Each gallery row's class. */
  galleryLabels?: Labels;
  /** Pairs each query with this many gallery rows, drawn at random. Default: all. */
  perQuery?: number;
  /**
   * Divides each column by its deviation in the gallery. Default true. To train on one gallery and rank another, scale
   * both with one `Standardize` model and pass false.
   */
  standardize?: boolean;
  /** Draws the pairs. Default 0. */
  seed?: number;
}

/** (query, gallery row) pairs, query by query, and in the gallery's order within each. */
export interface Pairs<Y = boolean[] | null> {
  /** The absolute differences of the two rows. */
  readonly X: Matrix;
  /** Whether the two share a class. Null without labels. */
  readonly y: Y;
  /** Each pair's query row. As the option `groups`, it splits by query. */
  readonly groups: number[];
  /** Each pair's gallery row. */
  readonly items: number[];
}

/**
 * Turns retrieval by example into classifying pairs. Where `queries` is `gallery` itself, no row pairs with itself. A
 * tested query may still have served as a gallery row in training: pass separate tables to rule that out.
 */
export function pairFeatures(
  queries: Data,
  gallery: Data,
  options: PairOptions & { queryLabels: Labels; galleryLabels: Labels },
): Pairs<boolean[]>;
export function pairFeatures(queries: Data, gallery: Data, options?: PairOptions): Pairs;
export function pairFeatures(queries: Data, gallery: Data, options?: PairOptions): Pairs {
  const rules = { queryLabels: anything, galleryLabels: anything, perQuery: integer(1), standardize: flag, seed };
  const given = checkOptions("pairFeatures", options, rules);
  const [asked, held] = [toView(queries), toView(gallery)];
  const { columns } = held;
  if (asked.columns !== columns) {
    throw new EvofeatError(
      "INVALID_DATA",
      `The queries have ${counted(asked.columns, "column")}, but the gallery has ${columns}. Pass the same descriptors.`,
    );
  }
  const shareClass = matcher(given, asked.rows, held.rows);
  const candidates = queries === gallery ? held.rows - 1 : held.rows;
  const perQuery = Math.min(given.perQuery ?? candidates, candidates);
  if (asked.rows * perQuery * (columns + 32) > MOST_CELLS) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `${asked.rows * perQuery} pairs of ${columns} columns are too many to hold. Pass fewer queries, or set perQuery.`,
    );
  }
  const factor =
    given.standardize === false
      ? new Float64Array(columns).fill(1)
      : scalingOfAll(finish(standardizeColumns(held)), columns).factor;

  const X = new Matrix(asked.rows * perQuery, columns);
  const [groups, items]: number[][] = [[], []];
  const heldRows = held.toDense();
  for (let query = 0; query < asked.rows; query++) {
    const chosen = range(held.rows).filter((item) => queries !== gallery || item !== query);
    if (perQuery < candidates) new Random(given.seed ?? DEFAULT_SEED, "pairs", query).shuffle(chosen);
    const a = asked.getRow(query);
    for (const item of chosen.subarray(0, perQuery).sort()) {
      const b = rowOf(heldRows, item);
      for (let j = 0; j < columns; j++) X.set(items.length, j, Math.abs(a[j] - b[j]) * factor[j]);
      groups.push(query);
      items.push(item);
    }
  }
  return { X, y: shareClass && groups.map((query, at) => shareClass(query, items[at])), groups, items };
}

function matcher(
  { queryLabels, galleryLabels }: PairOptions,
  queryCount: number,
  galleryCount: number,
): ((query: number, item: number) => boolean) | null {
  if (queryLabels === undefined && galleryLabels === undefined) return null;
  const [asked, held] = [queryLabels, galleryLabels] as Labels[];
  requireSameLength("queryLabels", encodeLabels(asked, undefined, "queryLabels").classOf.length, "queries", queryCount);
  requireSameLength(
    "galleryLabels",
    encodeLabels(held, undefined, "galleryLabels").classOf.length,
    "gallery",
    galleryCount,
  );
  if (typeof asked[0] !== typeof held[0]) {
    throw new EvofeatError(
      "INVALID_LABELS",
      `queryLabels holds ${show(asked[0])} and galleryLabels ${show(held[0])}, which differ in type. Use one type for both.`,
    );
  }
  return (query, item) => asked[query] === held[item];
}
