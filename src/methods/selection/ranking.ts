import { range } from "../../data/dense.js";
import type { ClassInformation } from "../../kernels/information/class-information.js";
import type { RowKernel } from "../../kernels/information/information.js";
import type { Criterion } from "./criteria/criterion.js";

/** Marks a picked column in the place of its number of terms. */
const PICKED = -1;
/** The shortlist keeps the columns that could reach this fraction of the best score, so that it lasts some picks. */
const SHORTLIST_FRACTION = 0.8;

export interface Best {
  readonly column: number;
  readonly score: number;
}

/**
 * Finds the best of the columns not yet picked. Where a term can only lower a score, a score that lacks some terms is an
 * upper bound. A column then gets its terms only while it could still be the best, and most are not even looked at.
 */
export class Ranking {
  readonly #information: ClassInformation;
  readonly #criterion: Criterion;
  /** The picks that there will be. */
  readonly #count: number;
  readonly #picks: number[] = [];
  readonly #kernels: RowKernel[] = [];
  /** For each column, how many of the picks' terms its score includes. */
  readonly #included: Int32Array;
  /** In ascending order. No column outside it can ever score as much as `floor`. */
  #shortlist: Int32Array;
  #floor = Number.NEGATIVE_INFINITY;
  /** A column that came close last time. Scoring it first sets a high bar, which most others miss at once. */
  #runnerUp = -1;

  constructor(information: ClassInformation, criterion: Criterion, columns: number, count: number) {
    this.#information = information;
    this.#criterion = criterion;
    this.#count = count;
    this.#included = new Int32Array(columns);
    this.#shortlist = range(columns);
  }

  /** Takes in a pick, and gives the best column beside all the picks. Ties go to the lowest index. */
  bestAfter(pick: number): Best {
    const { term, onlyFalls } = this.#criterion;
    this.#included[pick] = PICKED;
    this.#picks.push(pick);
    this.#kernels.push(this.#information[term](pick));
    if (!onlyFalls) return this.#bestOfAll();
    let best = this.#bestOfShortlist();
    if (best.score < this.#floor) {
      this.#makeShortlist(best.score);
      best = this.#bestOfShortlist();
    }
    if (best.score > 0 && this.#floor < best.score / 2) this.#makeShortlist(best.score);
    return best;
  }

  /** Gives every column its term for the last pick. */
  #bestOfAll(): Best {
    const criterion = this.#criterion;
    const included = this.#included;
    const picks = this.#picks.length;
    const pick = this.#picks[picks - 1];
    const terms = this.#information.compute(this.#kernels[picks - 1], 0, included.length);
    let best = -1;
    let bar = Number.NEGATIVE_INFINITY;
    for (let column = 0; column < included.length; column++) {
      criterion.add(column, terms[column], pick);
      const score = criterion.score(column, picks);
      if (score <= bar || included[column] === PICKED) continue;
      best = column;
      bar = score;
    }
    return { column: best, score: bar };
  }

  #bestOfShortlist(): Best {
    const criterion = this.#criterion;
    const included = this.#included;
    const shortlist = this.#shortlist;
    const picks = this.#picks.length;
    const first = this.#runnerUp;
    let best = first;
    let bar = first < 0 ? Number.NEGATIVE_INFINITY : this.#scoreUnlessBelow(first, Number.NEGATIVE_INFINITY);
    let second = -1;
    let secondScore = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < shortlist.length; at++) {
      const column = shortlist[at];
      let score = criterion.score(column, picks);
      if (score < secondScore || included[column] === PICKED || column === first) continue;
      if (score > bar || (score === bar && column < best)) score = this.#scoreUnlessBelow(column, bar);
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

  /** Adds the terms that a column lacks, and gives its score. It stops early once that is below the bar. */
  #scoreUnlessBelow(column: number, bar: number): number {
    const criterion = this.#criterion;
    const picks = this.#picks;
    let at = this.#included[column];
    let score = criterion.score(column, picks.length);
    for (; at < picks.length && score >= bar; at++) {
      criterion.add(column, this.#information.compute(this.#kernels[at], column, column + 1)[0], picks[at]);
      score = criterion.score(column, picks.length);
    }
    this.#included[column] = at;
    return score;
  }

  #makeShortlist(best: number): void {
    const criterion = this.#criterion;
    const count = this.#count;
    const floor = best > 0 ? SHORTLIST_FRACTION * best : Number.NEGATIVE_INFINITY;
    const shortlist = new Int32Array(this.#included.length);
    let length = 0;
    for (let column = 0; column < shortlist.length; column++) {
      if (criterion.score(column, count) >= floor) shortlist[length++] = column;
    }
    this.#floor = floor;
    this.#shortlist = shortlist.subarray(0, length);
  }
}
