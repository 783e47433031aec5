import { Matrix } from "ml-matrix";
import { argmax, type Dense, rowOf, toMatrix } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import type { Classification, Classifier, Data, Label, PredictOptions, Row } from "../data/interfaces.js";
import { between, checkOptions, type Rules } from "../data/options.js";
import { hasNoRows, tableOf } from "../data/to-view.js";
import type { View } from "../data/view.js";
import { BaseModel, type Facts, frozen } from "./base-model.js";
import { warningsAgainst } from "./unlike-rows.js";

/** Stands for a class's index where a row gets no class. */
export const REJECTED = -1;

const predictRules: Rules<PredictOptions> = {
  maxDistance: between(0, Number.POSITIVE_INFINITY),
  reject: between(0, 1),
};

/** What every model that labels rows shares. A subclass gives the probabilities, and the rest follows from them. */
export abstract class ClassifierModel<L extends Label = Label, Options extends object = object>
  extends BaseModel<Options>
  implements Classifier<L>
{
  /** Sorted. */
  readonly classes: readonly L[];

  constructor(method: string, facts: Facts<Options>, classes: readonly L[]) {
    super(method, facts);
    this.classes = frozen([...classes]);
  }

  /** Rows × classes. */
  protected abstract probabilities(view: View): Dense;

  /** The options that `winners` obeys. Any other is refused. */
  protected predictOptions(): readonly (keyof PredictOptions)[] {
    return [];
  }

  /** Each row's class as an index, or `REJECTED`. By default it is the most probable, and the first among equals. */
  protected winners(view: View, _options: PredictOptions): Int32Array {
    const found = this.probabilities(view);
    return new Int32Array(found.rows).map((_, row) => argmax(rowOf(found, row)));
  }

  /** Each row's label, or null where the options reject the row. */
  predict(X: Data): L[];
  predict(X: Data, options: PredictOptions | undefined): (L | null)[];
  predict(X: Data, options?: PredictOptions): (L | null)[] {
    const checked = checkPredictOptions(this.method, options, this.predictOptions());
    if (hasNoRows(X)) return [];
    return Array.from(this.winners(this.check(X), checked), (winner) => this.classes[winner] ?? null);
  }

  /** One row for each row of X, one column for each of `classes`. */
  predictProba(X: Data): Matrix {
    return hasNoRows(X) ? new Matrix(0, this.classes.length) : toMatrix(this.probabilities(this.check(X)));
  }

  /** The label of one row, with its probability and every class in order of theirs. */
  classify(row: Row): Classification<L>;
  classify(row: Row, options: PredictOptions | undefined): Classification<L, L | null>;
  classify(row: Row, options?: PredictOptions): Classification<L, L | null> {
    const view = this.check(tableOf(row) as Data);
    return classificationOf(this.classes, this.predict(view, options)[0], this.probabilities(view).values);
  }

  /** Sentences on how these rows differ from the training rows. There are none for ordinary rows. */
  warningsFor(X: Data): string[] {
    return hasNoRows(X) ? [] : warningsAgainst(this, this.check(X));
  }
}

/** The options that the caller named, checked. One that is not among those `obeyed` is refused. */
export function checkPredictOptions(
  method: string,
  options: PredictOptions | undefined,
  obeyed: readonly (keyof PredictOptions)[],
): PredictOptions {
  const checked = checkOptions("predict", options, predictRules);
  const option = (Object.keys(checked) as (keyof PredictOptions)[]).find((name) => !obeyed.includes(name));
  if (option === undefined) return checked;
  const advice = obeyed.length > 0 ? `Use ${obeyed.join(" or ")}` : "Leave it out";
  throw new EvofeatError(
    "UNSUPPORTED",
    `This ${method} model cannot obey the option ${option}. ${advice}, or fit DEFE, BEFE or OnlineLDA, which can.`,
    { option },
  );
}

/** `probabilities` has one for each of `classes`. Among equals, the label comes first. */
export function classificationOf<L extends Label>(
  classes: readonly L[],
  label: L | null,
  probabilities: ArrayLike<number>,
): Classification<L, L | null> {
  const ranking = classes
    .map((name, at) => ({ label: name, probability: probabilities[at] }))
    .sort((a, b) => b.probability - a.probability || Number(b.label === label) - Number(a.label === label));
  return { label, probability: (ranking.find((entry) => entry.label === label) ?? ranking[0]).probability, ranking };
}
