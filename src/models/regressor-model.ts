import { batches, requireFinite } from "../data/batches.js";
import { asColumn } from "../data/dense.js";
import type { Facts } from "../data/facts.js";
import type { Data, Interval, IntervalOptions, Regressor } from "../data/interfaces.js";
import { between, checkOptions } from "../data/options.js";
import { hasNoRows } from "../data/to-view.js";
import type { View } from "../data/view.js";
import { areOutsideRange, type IntervalHead, intervalsAround } from "../heads/interval.js";
import { BaseModel } from "./base-model.js";
import { warningsAgainst } from "./profile/unlike-rows.js";
import { predictGuarded } from "./profile/wild-cells.js";

/** The options of a regressor's `predict`. */
export interface RejectOptions {
  /** The share of genuine rows that may be rejected as outside the calibration, such as 0.1. A rejected row gets null. */
  reject?: number;
}

/** What every model that predicts a number has. */
export abstract class RegressorModel<Options extends object = object> extends BaseModel<Options> implements Regressor {
  readonly #head: IntervalHead;

  constructor(method: string, facts: Facts<Options>, head: IntervalHead) {
    super(method, facts);
    this.#head = head;
  }

  /** @internal */
  override get intervals(): IntervalHead {
    return this.#head;
  }

  /** One for each of a batch of checked rows. */
  protected abstract numbers(view: View): Float64Array;

  /** Each row's number, or null where the options reject the row. */
  predict(
    X: Data,
    options?: {
      /** Left out, so that every row gets a number. */
      reject?: undefined;
    },
  ): number[];
  predict(X: Data, options: RejectOptions | undefined): (number | null)[];
  predict(X: Data, options?: RejectOptions): (number | null)[] {
    const { reject } = checkOptions("predict", options, { reject: between(0, 1) });
    if (hasNoRows(X)) return [];
    return predictGuarded(this.asGiven(X), this.profile, { reject }, (view) => {
      const found = Array.from(batches(view)).flatMap(({ first, rows }) =>
        Array.from(requireFinite(asColumn(this.numbers(rows)), first).values),
      );
      const areOutside = reject ? areOutsideRange(found, this.#head, reject) : [];
      return found.map((value, row) => (areOutside[row] ? null : value));
    });
  }

  /** For each row, the range about its prediction that held so many of the held-out training rows. */
  predictInterval(X: Data, options?: IntervalOptions): Interval[] {
    return intervalsAround(() => this.predict(X), this.#head, options);
  }

  /** Sentences on how these rows differ from the training rows. There are none for ordinary rows. */
  warningsFor(X: Data): string[] {
    return hasNoRows(X) ? [] : warningsAgainst(this, this.profile, this.asGiven(X));
  }
}
