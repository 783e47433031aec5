import type { FitContext } from "../data/context.js";
import { pickValues, rowOf } from "../data/dense.js";
import { fitNested } from "../data/fit.js";
import type { Transformer } from "../data/interfaces.js";
import { countClasses, pick, rowsByClass, type Split } from "../data/labels.js";
import { finish } from "../data/steps.js";
import { toView } from "../data/to-view.js";
import type { View } from "../data/view.js";
import { type ColumnCorrelation, type ColumnStatistics, columnStatistics } from "../evaluation/column-statistics.js";
import { preparationOf } from "../evaluation/model-steps.js";
import { Impute } from "../index.js";
import { classMoments } from "../kernels/algebra/columns.js";
import type { BaseModel } from "../models/base-model.js";
import { byStrength, type Order, orderOf } from "./column-order.js";
import { heatMapOf } from "./heat-map.js";
import type { Inspected } from "./inspect.js";
import { weightPicture } from "./pictures.js";
import type { Ranking, Report } from "./report.js";
import { axisOf } from "./spectra.js";
import { groupsOf, rounded, type Subject } from "./subject.js";

const MOST_RANKED = 20;
const MOST_OF_A_PANEL = 100;
const MOST_IN_HEAT_MAP = 30;
const MOST_MEANS = 10;
const MOST_SPLITS_RETESTED = 5;

/** A method's models. */
export interface Fitted {
  readonly name: string;
  /** Of the first splits, in order. Empty for a user's own estimator whose models were not kept. */
  readonly models: readonly Inspected[];
  /** The model of all the rows that may be learned from. */
  fitWhole(): Promise<Inspected>;
}

/** The rows that may be learned from, with missing cells filled. */
interface Evidence {
  readonly view: View;
  readonly classOf: Int32Array;
  readonly statistics: readonly (ColumnStatistics<number> | ColumnCorrelation)[];
  readonly preparation: readonly string[];
  readonly isCurves: boolean;
}

/** Which columns matter to each method. `rows` are those that may be learned from: all but a second cohort's. */
export async function describeColumns(
  methods: readonly Fitted[],
  subject: Subject,
  { rows, splits }: { readonly rows: readonly number[]; readonly splits: readonly Split[] },
  context: FitContext,
): Promise<Pick<Report, "rankings" | "spectra">> {
  const filled = async (some: readonly number[]): Promise<View> => {
    const view = subject.view.selectRows(some);
    return subject.view.complete ? view : toView((await fitNested(new Impute(), view, [], context)).transform(view));
  };
  const test = (view: View, some: readonly number[]): Evidence["statistics"] => {
    const y = subject.targets ? pickValues(subject.targets, some) : pick(subject.classOf, some);
    return columnStatistics(view, y, { groups: groupsOf(subject, some), numbers: subject.targets !== null });
  };

  const view = await filled(rows);
  const classOf = pick(subject.classOf, rows);
  const axis = subject.imageSize || subject.series ? null : axisOf(view, subject.featureNames);
  const evidence: Evidence = { view, classOf, statistics: test(view, rows), preparation: [], isCurves: axis !== null };
  /** A gene may be higher in raw counts and lower once they are normalised, so it is tested as the model saw it. */
  const evidenceFor = (model: Inspected): Evidence => {
    const steps = subject.imageSize ? [] : (preparationOf(model) as (BaseModel & Transformer)[]);
    if (steps.length === 0) return evidence;
    const prepared = steps.reduce((input, step) => toView(step.transform(input)), view);
    return {
      ...evidence,
      view: prepared,
      statistics: test(prepared, rows),
      preparation: steps.map(({ method }) => method),
    };
  };

  const rankings: Ranking[] = [];
  const unranked: string[] = [];
  for (const { name, models, fitWhole } of methods) {
    const orders = models.flatMap((model) => orderOf(model, subject) ?? []);
    // A picture has no table of columns to be held to a model of all rows, so it costs no further fit.
    const model = orders.length > 0 && (subject.imageSize ? models[0] : await fitWhole());
    const order = model && orderOf(model, subject);
    if (model && order) rankings.push(rank([name], order, orders, evidenceFor(model), subject));
    else unranked.push(name);
  }
  if (unranked.length > 0) {
    const orders: Order[] = [];
    for (const { train } of subject.imageSize ? [] : splits.slice(0, MOST_SPLITS_RETESTED)) {
      context.throwIfAborted();
      if (isTestable(subject, train)) orders.push(byStrength(test(await filled(train), train)));
    }
    const single = rank(unranked, byStrength(evidence.statistics), orders, evidence, subject);
    rankings.splice(unranked[0] === methods[0].name ? 0 : rankings.length, 0, single);
  }
  return { rankings, spectra: axis && { ...axis, means: meansOf(evidence, subject.classes.length) } };
}

/** Whether some class has two independent samples among the rows, which a test of a column needs. */
export function isTestable({ classOf, groups, targets }: Subject, rows: readonly number[]): boolean {
  if (targets)
    return (
      new Set(rows.map((row) => groups?.[row] ?? row)).size > 2 && rows.some((row) => targets[row] !== targets[rows[0]])
    );
  const classes = new Set(pick(classOf, rows)).size;
  return classes > 1 && new Set(rows.map((row) => `${classOf[row]} ${groups?.[row] ?? row}`)).size > classes;
}

function rank(
  methods: readonly string[],
  { kind, columns, weights, favours }: Order,
  bySplit: readonly Order[],
  { view, classOf, statistics, preparation, isCurves }: Evidence,
  subject: Subject,
): Ranking {
  const { imageSize, classes } = subject;
  const common = { kind, methods, total: columns.length, favours, preparation };
  if (imageSize !== null) {
    const picture = weightPicture(
      kind === "single" ? weights.map(Math.sqrt) : weights,
      imageSize,
      favours !== null || (subject.targets !== null && kind === "importance"),
    );
    return { ...common, columns: [], stability: null, heatMap: null, profile: null, picture };
  }
  const shown = columns.slice(0, kind === "panel" ? MOST_OF_A_PANEL : MOST_RANKED);
  // Of a narrow table, every column would always be among the first twenty.
  const first = kind === "panel" ? columns.length : Math.min(MOST_RANKED, Math.ceil(columns.length / 4));
  const leaders = bySplit.map((order) => new Set(kind === "panel" ? order.columns : order.columns.slice(0, first)));
  return {
    ...common,
    columns: shown.map((column) => {
      const own = statistics[column];
      return {
        name: subject.columnName(column),
        weight: kind === "panel" ? null : rounded(weights[column]),
        alone:
          "correlation" in own
            ? { correlation: rounded(own.correlation) }
            : {
                highest: own.highest,
                auc: rounded(
                  own.means.length === 2 && own.highest === Math.min(...new Set(classOf)) ? 1 - own.auc : own.auc,
                ),
              },
        q: rounded(own.q),
        times: leaders.filter((set) => set.has(column)).length,
      };
    }),
    stability: bySplit.length > 1 ? { splits: bySplit.length, first } : null,
    heatMap: heatMapOf(view.selectColumns(shown.slice(0, MOST_IN_HEAT_MAP)), classOf, classes.length),
    profile: isCurves ? weights.map(rounded) : null,
    picture: null,
  };
}

function meansOf({ classOf, view }: Evidence, classCount: number): NonNullable<Report["spectra"]>["means"] {
  const present = rowsByClass(classOf, classCount).flatMap((rows, actual) => (rows.length > 0 ? [actual] : []));
  if (present.length > MOST_MEANS) return [];
  const { means } = finish(classMoments(view, classOf, countClasses(classOf, classCount)));
  return present.map((actual) => ({ actual, values: Array.from(rowOf(means, actual), rounded) }));
}
