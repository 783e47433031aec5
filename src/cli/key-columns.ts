import { EvofeatError, show } from "../data/errors.js";
import { strengthOf } from "../evaluation/column-statistics.js";
import { bandNamesOf, selectionOf } from "../evaluation/model-steps.js";
import type { Importance } from "../models/importance.js";
import { ColumnEvidence, FALSE_DISCOVERY_RATE } from "./column-evidence.js";
import type { Labelled } from "./input.js";
import type { Cell } from "./output.js";
import { formatP, tableLines } from "./score-text.js";

const COLUMNS_SHOWN = 10;

/** The columns that matter most to a method, or else in the data. */
export interface KeyColumns {
  readonly method: string;
  /** What ranks them: the model's weights, the order of its selector's picks, or each column's own F. */
  readonly by: "importance" | "selection" | "statistics";
  /** Most important first. Where the method selects, only its picks. */
  readonly ranked: readonly { readonly column: number; readonly weight?: number }[];
  readonly evidence: ColumnEvidence;
  /** Where the method selects runs of columns, their names. */
  readonly bands: readonly string[];
}

/** `model` was fitted on `dataset`. It is null, or only the first steps, where the method's own model would add nothing. */
export function findKeyColumns(method: string, model: object | null, dataset: Labelled): KeyColumns {
  const evidence = new ColumnEvidence(dataset, model);
  const bands = model ? bandNamesOf(model, (column) => evidence.nameOf(column)) : [];
  const panel = model && selectionOf(model);
  const picked = panel && new Set(panel.selected);
  const weights = model && importanceOf(model)?.filter(({ column }) => picked?.has(column) ?? true);
  if (weights) return { method, by: "importance", ranked: weights, evidence, bands };
  if (panel) return { method, by: "selection", ranked: panel.selected.map((column) => ({ column })), evidence, bands };
  const ranked = (evidence.statistics ?? []).toSorted((a, b) => strengthOf(b) - strengthOf(a) || a.column - b.column);
  return { method, by: "statistics", ranked, evidence, bands };
}

function importanceOf(model: object): Importance[] | null {
  try {
    return "importance" in model ? (model as { importance(): Importance[] }).importance() : null;
  } catch (error) {
    // A model that is not linear, such as an SVM with an RBF kernel, has no weights.
    if (error instanceof EvofeatError && error.code === "UNSUPPORTED") return null;
    throw error;
  }
}

export function keyColumnLines({ method, by, ranked, evidence, bands }: KeyColumns): string[] {
  if (ranked.length === 0) return [];
  const { classes, steps, isOfNumbers } = evidence;
  const titles = {
    importance: `The columns that weigh most in ${method}, fitted on all the training rows`,
    selection: `The columns that ${method} picks from all the training rows`,
    statistics: `${method} has no weight for each column. These columns ${isOfNumbers ? "follow the target most closely" : "differ most between the classes"}`,
  };
  const rows = ranked.slice(0, COLUMNS_SHOWN).map(({ column, weight }) => {
    const found = evidence.of(column);
    return [
      evidence.nameOf(column),
      ...(weight === undefined ? [] : [weight.toPrecision(3)]),
      ...(found
        ? [
            ...("auc" in found ? [String(found.highest), found.auc.toFixed(2)] : [found.correlation.toFixed(2)]),
            formatP(found.q),
            found.flags.find((flag) => flag === "nearly always zero") ?? "",
          ]
        : []),
    ];
  });
  const header = [
    "column",
    ...(by === "importance" ? ["weight"] : []),
    ...(evidence.statistics ? [...(isOfNumbers ? ["r"] : ["highest in", "AUC"]), "q", ""] : []),
  ];
  const after = steps.length > 0 ? `, after ${steps.join("+")}` : "";
  const isAnySignificant = evidence.statistics?.some(({ q }) => q <= FALSE_DISCOVERY_RATE) ?? true;
  const isSigned = by === "importance" && classes.length === 2;
  return [
    `${titles[by]}${ranked.length > COLUMNS_SHOWN ? ` (${COLUMNS_SHOWN} of ${ranked.length})` : ""}:`,
    ...tableLines([header, ...rows]),
    ...(by === "importance" && isOfNumbers
      ? ["A weight is the change in the prediction for one deviation of the column."]
      : []),
    ...(bands.length > 0 ? [`Its bands are ${bands.join("; ")}.`] : []),
    ...(isSigned
      ? [`A positive weight speaks for ${show(classes[1])}, and a negative one for ${show(classes[0])}.`]
      : []),
    ...(evidence.statistics
      ? [
          `${isOfNumbers ? "The correlation r" : "AUC"} and q, the false discovery rate, are of single columns${after}, and not of the model.`,
        ]
      : []),
    ...(by === "statistics" && !isAnySignificant
      ? [
          "No column is significant alone, so this list may be chance. Steps such as normalize+log+ before the method may show more.",
        ]
      : []),
  ];
}

export function keyColumnsJson({ method, by, ranked, evidence, bands }: KeyColumns): object {
  const top = ranked.slice(
    0,
    by === "statistics" || ranked.length === evidence.statistics?.length ? COLUMNS_SHOWN : undefined,
  );
  return {
    method,
    by,
    after: evidence.steps,
    ...(bands.length > 0 && { bands }),
    top: top.map(({ column, weight }) => ({ column, name: evidence.nameOf(column), weight, ...evidence.of(column) })),
  };
}

export function* keyColumnRows({ by, ranked, evidence }: KeyColumns): Generator<Cell[]> {
  const hasWeights = by === "importance";
  yield ["rank", "column", "index", ...(hasWeights ? ["weight"] : []), ...evidence.header()];
  for (const [at, { column, weight }] of ranked.entries()) {
    yield [at + 1, evidence.nameOf(column), column, ...(hasWeights ? [weight] : []), ...evidence.cells(column)];
  }
}
