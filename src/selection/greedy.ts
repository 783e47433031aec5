import type { FitContext } from "../core/context.js";
import { argmax } from "../core/dense.js";
import type { Steps } from "../core/steps.js";
import { type Information, type Terms, withInformation } from "../kernels/information.js";
import type { Planes } from "../kernels/states.js";
import type { Selection } from "../models/selector-model.js";
import type { Criterion } from "./criteria/criterion.js";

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
  return withInformation(search.planes, (information) => pickAll(information, search));
}

function* pickAll(information: Information, { classSizes, Criterion, count, context }: GreedySearch): Steps<Selection> {
  const relevance = yield* information.relevance(classSizes);
  const criterion = new Criterion(relevance);
  const ranking = new Ranking(criterion, relevance.length);
  const selected = [argmax(relevance)];
  const scores = [relevance[selected[0]]];
  for (;;) {
    context.report({ stage: "selection", done: selected.length, total: count });
    if (selected.length === count) return { selected, scores };
    const pick = selected[selected.length - 1];
    ranking.add(
      pick,
      criterion.term === "redundancy" ? information.redundancy(pick) : information.conditional(pick, classSizes),
    );
    const { column, score } = ranking.best();
    selected.push(column);
    scores.push(score);
    if (information.isDue()) yield;
  }
}

/** Marks a picked column in the place of its number of terms. */
const PICKED = -1;

/** The columns not yet picked. Where scores only fall, a column gets its terms only while it could still be the best. */
class Ranking {
  readonly #criterion: Criterion;
  readonly #picks: number[] = [];
  readonly #terms: Terms[] = [];
  /** For each column, how many of the picks' terms its score includes. */
  readonly #included: Int32Array;
  /** A column that came close last time. Scoring it first sets a high bar, which most others miss at once. */
  #runnerUp = -1;

  constructor(criterion: Criterion, columns: number) {
    this.#criterion = criterion;
    this.#included = new Int32Array(columns);
  }

  add(pick: number, terms: Terms): void {
    const [criterion, included] = [this.#criterion, this.#included];
    included[pick] = PICKED;
    this.#picks.push(pick);
    this.#terms.push(terms);
    if (criterion.onlyFalls) return;
    const row = terms.all();
    for (let column = 0; column < row.length; column++) {
      if (included[column] === PICKED) continue;
      criterion.add(column, row[column], pick);
      included[column]++;
    }
  }

  best(): { column: number; score: number } {
    const included = this.#included;
    const scores = this.#criterion.scores(this.#picks.length);
    const first = this.#runnerUp < 0 ? included.findIndex((count) => count !== PICKED) : this.#runnerUp;
    let best = first;
    let bar = this.#scoreUnlessBelow(best, scores[best], Number.NEGATIVE_INFINITY);
    let second = -1;
    let secondScore = Number.NEGATIVE_INFINITY;
    for (
      let column = nextReaching(scores, 0, secondScore);
      column < scores.length;
      column = nextReaching(scores, column + 1, secondScore)
    ) {
      if (included[column] === PICKED || column === first) continue;
      let score = scores[column];
      if (score > bar || (score === bar && column < best)) score = this.#scoreUnlessBelow(column, score, bar);
      if (score > bar || (score === bar && column < best)) {
        second = best;
        secondScore = bar;
        best = column;
        bar = score;
      } else if (score > secondScore) {
        second = column;
        secondScore = score;
      }
    }
    this.#runnerUp = second;
    return { column: best, score: bar };
  }

  /** Adds the terms that a column lacks, and gives its new score. It stops early once that is below the bar. */
  #scoreUnlessBelow(column: number, score: number, bar: number): number {
    let included = this.#included[column];
    for (; included < this.#picks.length && score >= bar; included++) {
      score = this.#criterion.add(column, this.#terms[included].of(column), this.#picks[included]);
    }
    this.#included[column] = included;
    return score;
  }
}

/** The first column from `from` on whose score is at least `least`, or the number of columns. */
function nextReaching(scores: Float64Array, from: number, least: number): number {
  let column = from;
  while (column < scores.length && scores[column] < least) column++;
  return column;
}
