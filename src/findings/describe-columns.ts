// Which columns matter to a method. This is the one ranking that every output shows.

import type { Label } from "../data/interfaces.js";
import { pick } from "../data/labels.js";
import { bandNamesOf, selectionOf } from "../evaluation/model-steps.js";
import type { Explainable } from "../explain/answers.js";
import { explain } from "../explain/explain.js";
import { linearEffects } from "../explain/slopes.js";
import type { Importance } from "../models/importance.js";
import { createEstimator } from "../registry.js";
import { ColumnEvidence } from "./column-evidence.js";
import { describeEstimator } from "./describe-estimator.js";
import { heatMapOf } from "./figures/heat-map.js";
import { weightPicture } from "./figures/pictures.js";
import type { RankedColumn, Ranking } from "./findings.js";
import { listOf, quantity, whole } from "./format.js";
import type { Subject } from "./subject.js";
import { readable, rounded } from "./subject.js";

const MOST_RANKED = 20;
const MOST_OF_A_PANEL = 100;
const MOST_IN_HEAT_MAP = 30;

/** A model, and the rows that it was fitted on. */
export interface Fitted {
  readonly model: object;
  readonly rows: readonly number[];
}

export interface RankingWishes {
  /** Models of some splits, to see how stable the ranking is. */
  readonly bySplit: readonly Fitted[];
  /** Whether it will be drawn, and whether the rows are curves. */
  readonly isDrawn: boolean;
  readonly isCurves: boolean;
  /** Whether the model saw all the rows that may be learned from, and not only the first split's. */
  readonly isWhole: boolean;
}

/** Of a method that selects, only its picks. */
function weightsOf({ model, rows }: Fitted, { view }: Subject): Importance[] {
  const picked = new Set(selectionOf(model)?.selected);
  return explain(model as Explainable, view.selectRows(rows)).filter(
    ({ column }) => picked.size === 0 || picked.has(column),
  );
}

/** The ranking, and a function that gives all of its columns. */
export function rankingOf(
  method: string,
  fitted: Fitted,
  subject: Subject,
  wishes: RankingWishes,
): { ranking: Ranking; all(): RankedColumn[] } {
  const { model, rows } = fitted;
  const { imageSize, classes, columnName } = subject;
  const [ranked, evidence] = [weightsOf(fitted, subject), new ColumnEvidence(subject, rows, model)];
  const [isPanel, isExact] = [selectionOf(model) !== null, linearEffects(model) !== null];
  // Of a narrow table, every column would always be among the first twenty.
  const first = isPanel ? ranked.length : Math.min(MOST_RANKED, Math.ceil(ranked.length / 4));
  const leaders = wishes.bySplit.map(
    (own) =>
      new Set(
        selectionOf(own.model)?.selected ??
          weightsOf(own, subject)
            .slice(0, first)
            .map(({ column }) => column),
      ),
  );
  const describe = ({ column, weight }: Importance): RankedColumn => ({
    column,
    name: columnName(column),
    weight,
    alone: evidence.of(column),
    times: leaders.filter((set) => set.has(column)).length,
  });
  const columns = ranked.slice(0, isPanel ? MOST_OF_A_PANEL : MOST_RANKED).map(describe);
  const own = (model as { classes?: readonly Label[] }).classes;
  const favours = own?.length === 2 ? classes.indexOf(own[1]) : null;
  const weights = new Array<number>(subject.view.columns).fill(0);
  for (const { column, weight } of ranked) weights[column] = weight;
  const shown = evidence.view.selectColumns(columns.slice(0, MOST_IN_HEAT_MAP).map(({ column }) => column));
  const facts = {
    method,
    isExact,
    isPanel,
    columns,
    favours,
    total: ranked.length,
    bands: bandNamesOf(model, columnName),
    preparation: evidence.steps.map((step) => step.method),
    stability: leaders.length > 1 ? { splits: leaders.length, first } : null,
    heatMap: wishes.isDrawn && !imageSize ? heatMapOf(shown, pick(subject.classOf, rows), classes.length) : null,
    profile: wishes.isCurves ? weights.map(rounded) : null,
    picture:
      wishes.isDrawn && imageSize
        ? weightPicture(weights, imageSize, favours !== null || subject.targets !== null)
        : null,
  };
  const ranking = {
    ...facts,
    introduction: introduce(facts, wishes),
    caption: readable(captionOf(facts, evidence, subject)),
  };
  return { ranking, all: () => ranked.map(describe) };
}

type Facts = Omit<Ranking, "introduction" | "caption">;

function introduce({ method, isPanel, total, columns, bands }: Facts, { isWhole }: RankingWishes): string {
  const rows = isWhole ? "all the training rows" : "the first split's training rows";
  return [
    isPanel
      ? `The ${quantity(total, "column")} that ${method} picks from ${rows}, by their weight in it.`
      : `The columns that weigh most in ${method}, of ${whole(total)}, when it is fitted on ${rows}.`,
    bands.length > 0 && `Its bands are ${bands.join("; ")}.`,
    columns.every(({ alone }) => alone?.flags.includes("not significant")) &&
      "Taken alone, none of the first is significant, so this list may be chance, or its columns may count only together.",
  ]
    .filter(Boolean)
    .join(" ");
}

function captionOf(
  { isExact, favours, columns }: Facts,
  { steps }: ColumnEvidence,
  { classes, targets }: Subject,
): string {
  const [{ alone }] = columns;
  const answer = targets ? "the prediction" : "the log odds";
  const after =
    steps.length > 0
      ? `after ${listOf(steps.map((step) => describeEstimator(createEstimator(step.method, step.options))))}`
      : "as they were read";
  const whose =
    alone && "auc" in alone && alone.means.length === 2
      ? `that of “${alone.aucOf}”, so under 0.5 the column is higher in the other class`
      : "that of the highest class against the rest";
  return [
    isExact
      ? `A weight is the change in ${answer} for one deviation of the column.`
      : `The model is not linear, so a weight is the column's usual effect on ${answer}, shared with its neighbours in a curve or a picture.`,
    favours !== null && `A positive weight speaks for “${classes[favours]}”.`,
    alone &&
      `${targets ? "The correlation r" : "The AUC"} and q, the false discovery rate, are of single columns ${after}, and not of the model.`,
    alone && !targets && `The AUC is ${whose}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
