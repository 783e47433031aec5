import type { FitContext } from "../../data/context.js";
import { argmax } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { type ClassInformation, withClassInformation } from "../../kernels/information/class-information.js";
import type { Planes } from "../../kernels/information/states.js";
import type { Selection } from "../../models/selector-model.js";
import type { Criterion } from "./criteria/criterion.js";
import { Ranking } from "./ranking.js";

export interface GreedySearch {
  /** Sorted by class. */
  readonly planes: Planes;
  readonly classSizes: Int32Array;
  readonly Criterion: new (relevance: Float64Array) => Criterion;
  readonly count: number;
  readonly context: FitContext;
}

/** Picks the most relevant column, and then each time the one that scores highest. Ties go to the lowest index. */
export function selectGreedily(search: GreedySearch): Steps<Selection> {
  return withClassInformation(search.planes, search.classSizes, (information) => pickAll(information, search));
}

function* pickAll(information: ClassInformation, { Criterion, count, context }: GreedySearch): Steps<Selection> {
  const relevance = yield* information.relevance();
  const ranking = new Ranking(information, new Criterion(relevance), relevance.length, count);
  const selected = [argmax(relevance)];
  const scores = [relevance[selected[0]]];
  for (;;) {
    context.report({ stage: "selection", done: selected.length, total: count });
    if (selected.length === count) return { selected, scores };
    const { column, score } = ranking.bestAfter(selected[selected.length - 1]);
    selected.push(column);
    scores.push(score);
    if (information.isDue()) yield;
  }
}
