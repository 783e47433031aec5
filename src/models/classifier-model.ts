import { Matrix } from "ml-matrix";
import { type Dense, toMatrix } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import type { Facts } from "../data/facts.js";
import type {
  Classification,
  Classifier,
  Data,
  Label,
  OnlyPriors,
  PredictOptions,
  ProbabilityOptions,
  Row,
} from "../data/interfaces.js";
import { between, checkOptions, type Rules } from "../data/options.js";
import type { Profile } from "../data/profile.js";
import { asOneRow, hasNoRows } from "../data/to-view.js";
import type { View } from "../data/view.js";
import { type ClassPriors, oddsFactors, priorsRule, reweigh } from "../heads/priors.js";
import { argmaxOfRows } from "../linalg/rows.js";
import { BaseModel, frozen } from "./base-model.js";
import { warningsAgainst } from "./profile/unlike-rows.js";
import { predictGuarded } from "./profile/wild-cells.js";

/** Stands for a class's index where a row gets no class. */
export const REJECTED = -1;

const predictRules: Rules<PredictOptions> = {
  maxDistance: between(0, Number.POSITIVE_INFINITY),
  reject: between(0, 1),
  priors: priorsRule,
};

/** What every model that labels rows has. */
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

  /** Rows × classes, under the usual priors. */
  protected abstract probabilities(view: View): Dense;

  /** The same, with each class's odds multiplied by its factor. */
  protected probabilitiesUnder(view: View, factors: Float64Array | null): Dense {
    return reweigh(this.probabilities(view), factors);
  }

  /** The profile with its span, which a model may leave until it is needed. */
  protected get wholeProfile(): Profile | undefined {
    return this.profile;
  }

  /** The ways to reject that `winners` obeys. Any other is refused. */
  protected predictOptions(): readonly (keyof PredictOptions)[] {
    return [];
  }

  /**
   * Each row's class as an index, or `REJECTED`. By default it is the most probable, and the first among equals.
   * `chosen` has the classes where other priors than the usual ones have settled them.
   */
  protected winners(view: View, _options: PredictOptions, chosen: Int32Array | null): Int32Array {
    return chosen ?? argmaxOfRows(this.probabilities(view));
  }

  /** Each row's label, or null where the options reject the row. */
  predict(X: Data, options?: OnlyPriors): L[];
  predict(X: Data, options: PredictOptions | undefined): (L | null)[];
  predict(X: Data, options?: PredictOptions): (L | null)[] {
    const checked = checkPredictOptions(this.method, options, this.predictOptions());
    const factors = oddsFactors(this.priors, this.classes, checked.priors);
    if (hasNoRows(X)) return [];
    return predictGuarded(this.asGiven(X), checked.reject ? this.wholeProfile : this.profile, checked, (view) => {
      const chosen = factors && argmaxOfRows(this.probabilitiesUnder(view, factors));
      return Array.from(this.winners(view, checked, chosen), (winner) => this.classes[winner] ?? null);
    });
  }

  /** One row for each row of X, one column for each of `classes`. */
  predictProba(X: Data, options?: ProbabilityOptions): Matrix {
    const factors = factorsFor(this, options);
    if (hasNoRows(X)) return new Matrix(0, this.classes.length);
    return toMatrix(this.probabilitiesUnder(this.check(X), factors));
  }

  /** The label of one row, with its probability and every class in order of theirs. */
  classify(row: Row, options?: OnlyPriors): Classification<L>;
  classify(row: Row, options: PredictOptions | undefined): Classification<L, L | null>;
  classify(row: Row, options?: PredictOptions): Classification<L, L | null> {
    const view = this.asGiven(asOneRow(row, this.shape) as Data);
    const [label] = this.predict(view, options);
    const factors = oddsFactors(this.priors, this.classes, options?.priors);
    return classificationOf(this.classes, label, this.probabilitiesUnder(this.check(view), factors).values);
  }

  /**
   * Sentences on how these rows differ from the training rows. There are none for ordinary rows. There are never any
   * from a model of under four rows, or one inside another model.
   */
  warningsFor(X: Data): string[] {
    return hasNoRows(X) ? [] : warningsAgainst(this, this.wholeProfile, this.asGiven(X));
  }
}

/** The `oddsFactors` that the options of `predictProba` ask for. */
export function factorsFor(
  model: { readonly priors: ClassPriors | undefined; readonly classes: readonly Label[] },
  options: ProbabilityOptions | undefined,
): Float64Array | null {
  return oddsFactors(model.priors, model.classes, checkOptions("predictProba", options, { priors: priorsRule }).priors);
}

/** The options that the caller named, checked. One that is not among those `obeyed` is refused. */
function checkPredictOptions(
  method: string,
  options: PredictOptions | undefined,
  obeyed: readonly (keyof PredictOptions)[],
): PredictOptions {
  const checked = checkOptions("predict", options, predictRules);
  const option = (Object.keys(checked) as (keyof PredictOptions)[]).find(
    (name) => name !== "priors" && !obeyed.includes(name),
  );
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
