import type { Estimator, Labels } from "../data/interfaces.js";
import type { Split } from "../data/labels.js";
import { pick } from "../data/labels.js";
import { describeShape, pictureShape } from "../data/shape.js";
import { directionOf } from "../scoring/metric.js";
import { describeEstimator } from "./describe-estimator.js";
import type { Design, Fact, Findings, Scores } from "./findings.js";
import { inSentence, interval, listOf, pText, quantity, whole } from "./format.js";
import { scoreText } from "./score-words.js";
import { readable, rounded, type StudyData, type Subject } from "./subject.js";

const MOST_CLASSES_LISTED = 12;
const MOST_UNTESTED_LISTED = 3;

/** How a comparison was run. */
export interface Procedure {
  readonly estimators: Readonly<Record<string, Estimator>>;
  readonly splits: readonly Split[];
  readonly design: Design | undefined;
  readonly seed: number;
  /** Undefined where no check was made. */
  readonly leaks: readonly string[] | undefined;
}

/** How the scores were made: as a line, as a list of facts, and as a paragraph for a paper. */
export function describeProcedure(
  data: StudyData,
  subject: Subject,
  procedure: Procedure,
  scores: Scores,
): Pick<Findings, "summary" | "provenance" | "paragraph" | "remarks"> {
  const { estimators, splits, design, seed, leaks } = procedure;
  const { view, imageSize, series, groups } = subject;
  const channels = series?.channels ?? 1;
  const { classes, target, tested, metric, metricName, baseline, methods } = scores;
  const targetRange = target && `from ${rounded(target.low)} to ${rounded(target.high)}`;
  const layout = imageSize
    ? pictureShape(imageSize)
    : series && ({ kind: "series", channels, length: view.columns / channels } as const);
  const pixels = layout ? ` (${describeShape(layout)})` : "";
  const cohort = design?.kind === "cohort" ? splits[0] : undefined;
  const size = cohort
    ? `${quantity(cohort.train.length, "training row")} and ${whole(cohort.test.length)} in a second cohort`
    : quantity(view.rows, "row");
  const shape = `${size}, ${quantity(view.columns, "column")}${pixels}, ${target ? `${target.name} ${targetRange}` : `${whole(classes.length)} classes`}`;
  const splitting = describeSplits(design, splits, groups);
  const untested = describeUntested(subject, splits);
  const grouping = describeGroups(data, splits);
  const missing = data.missing ?? 0;
  const filling = `${quantity(missing, "missing cell")} filled from each split's training rows`;
  const settings = Object.entries(estimators).map(([name, estimator]) => {
    const described = describeEstimator(estimator);
    return described.replace(/ \(.*?\)|, with .*| /g, "").endsWith(name) ? described : `${name} = ${described}`;
  });
  const repeats =
    tested.answers > tested.rows ? `, tested ${whole(tested.answers)} times in all` : ", each tested once";

  const facts: Fact[] = [
    ["Data", shape],
    [target ? "Target" : "Labels", data.labelSource === undefined ? "given by the caller" : `from ${data.labelSource}`],
    targetRange ? ["Range", targetRange] : [cohort ? "Training classes" : "Class sizes", describeClasses(scores)],
    ["Splits", splitting],
    ["Held out", quantity(tested.rows, "row") + repeats],
    ["Groups", grouping ?? "none: every row is taken to be independent of the others"],
    ["Seed", String(seed)],
    ["Missing cells", missing > 0 ? filling : "none"],
    ["Methods", `${settings.join("; ")}. Options that are not shown have their defaults.`],
    ...(data.notes?.length ? [["Reading", data.notes.join(" ")] as const] : []),
    ["Leak notes", leaks?.length ? `${leaks.length}, shown above the scores` : leaks ? "none" : "no check was made"],
  ];

  const [best] = methods;
  const sentences = [
    `The ${cohort ? "training " : ""}data had ${quantity(cohort?.train.length ?? view.rows, "sample")} and ${quantity(view.columns, "feature")}; ${target ? `${target.name} ran ${targetRange}` : `class sizes were ${describeClasses(scores)}`}.`,
    `We evaluated ${listOf(settings)}, otherwise with default options, by ${splitting} (seed ${seed}).`,
    grouping ? `There were ${grouping}.` : "Samples were treated as independent.",
    missing > 0 && `There were ${filling}.`,
    ...untested,
    "Every step of a method, including any scaling, selection and tuning, was fitted on a split's training samples alone.",
    `We report ${inSentence(metric)} over all held-out predictions, with a 95% interval based on a bootstrap of ${groups ? "groups" : "samples"}.`,
    methods.some(({ pValue }) => pValue !== null) &&
      "Each method was compared with the best by a paired t-test over the splits, corrected for overlapping training sets and not for multiple comparisons.",
    `${methods.length > 1 ? `The best of the ${methods.length} methods, ${best.name},` : "It"} scored ${scoreText(metricName, best.pooled.score)} (${interval(metricName, best.pooled)}), ` +
      `against ${scoreText(metricName, baseline.score)} for always predicting the ${target ? "mean" : "commonest class"}.`,
    best.side <= 0 && `The interval does not lie ${directionOf(metricName) > 0 ? "above" : "below"} that baseline.`,
    best.permutation &&
      `A test with ${quantity(best.permutation.count, "permutation")} of the labels gave ${pText(best.permutation.pValue)}.`,
    leaks?.length && "A check for leakage left warnings unresolved, so these scores may be optimistic.",
  ];
  const remarks = [
    `The scores are from ${splitting}${grouping ? `, with ${grouping}` : ""}.`,
    ...untested,
    cohort &&
      methods.length > 1 &&
      "Choosing a method by this cohort makes its score optimistic. Choose without it, then test that one.",
  ];
  return {
    remarks: remarks.flatMap((remark) => (remark ? readable(remark) : [])),
    summary: readable(`${shape}; ${splitting}; ${grouping ?? "no groups"}`),
    provenance: facts.map(([term, value]) => [term, readable(value)]),
    paragraph: readable(sentences.filter(Boolean).join(" ")),
  };
}

function describeClasses({ classes, classSizes }: Scores): string {
  if (classes.length <= MOST_CLASSES_LISTED) {
    return listOf(classes.map((name, at) => `${whole(classSizes[at])} “${name}”`));
  }
  const sorted = classSizes.toSorted((a, b) => a - b);
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  return `${least === most ? "" : `${whole(least)} to `}${whole(most)} in each of ${whole(classes.length)} classes`;
}

/** A class of few rows or groups cannot be in every fold, and its score rests on the others alone. */
function describeUntested({ classOf, classes, targets, groups }: Subject, splits: readonly Split[]): string[] {
  const unitsOf = (rows: readonly number[]): number => new Set(rows.map((row) => groups?.[row] ?? row)).size;
  if (targets || splits.length < 2 || splits.every(({ test }) => unitsOf(test) === 1)) return [];
  const tested = splits.map(({ test }) => new Set(pick(classOf, test)));
  const lacking = classes.flatMap((name, own) => {
    const count = tested.filter((set) => !set.has(own)).length;
    return count === 0 ? [] : [`${count} of the ${splits.length} splits test no row of “${name}”`];
  });
  const more =
    lacking.length > MOST_UNTESTED_LISTED
      ? `, and likewise for ${quantity(lacking.length - MOST_UNTESTED_LISTED, "more class", "more classes")}`
      : "";
  return lacking.length === 0
    ? []
    : [`For want of ${groups ? "groups" : "rows"}, ${listOf(lacking.slice(0, MOST_UNTESTED_LISTED))}${more}.`];
}

function describeSplits(design: Design | undefined, splits: readonly Split[], groups: Labels | null): string {
  if (design === undefined) return `${quantity(splits.length, "split")} into training and held-out rows`;
  if (design.kind === "cohort") {
    const [{ train, test }] = splits;
    return `training on ${quantity(train.length, "row")} and testing on a second cohort of ${whole(test.length)}, ${design.name}`;
  }
  if (design.kind === "per-class") {
    return `${quantity(design.repeats, "random split")} with ${quantity(design.train, "training row")} a class`;
  }
  const isByGroup = groups !== null && splits.every(({ test }) => test.every((row) => groups[row] === groups[test[0]]));
  const kind = splits.every(({ test }) => test.length === 1)
    ? "leave-one-out"
    : isByGroup
      ? "leave-one-group-out"
      : `stratified ${design.folds}-fold`;
  return `${kind} cross-validation${design.repeats > 1 ? `, repeated ${design.repeats} times` : ""}`;
}

/** Whether groups were kept whole is read from the splits themselves, and not taken on trust. */
function describeGroups({ groups, roles }: StudyData, splits: readonly Split[]): string | null {
  if (!groups) return null;
  const column = roles?.find(({ role }) => role === "group");
  const source = column ? ` by the column “${column.name ?? column.position}”` : "";
  const count = quantity(new Set(Array.from(groups)).size, "group") + source;
  const torn = tornGroups(groups, splits);
  return torn === 0
    ? `${count}, each kept on one side of every split`
    : `${count}, of which ${whole(torn)} had rows on both sides of a split`;
}

function tornGroups(groups: Labels, splits: readonly Split[]): number {
  const torn = splits.flatMap(({ train, test }) => {
    const trained = new Set(train.map((row) => groups[row]));
    return test.map((row) => groups[row]).filter((group) => trained.has(group));
  });
  return new Set(torn).size;
}
