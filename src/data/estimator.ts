import { EvofeatError } from "./errors.js";
import type { Estimator } from "./interfaces.js";

/** An estimator as a model's `options` and a saved file describe it. */
export interface EstimatorDescription {
  readonly method: string;
  readonly options: object;
}

/** What evofeat's own estimators share: a method name and checked options, and nothing else. */
export abstract class BaseEstimator<Options extends object> {
  /** The name in kebab case that the registry, saved models and the command know. */
  readonly method: string;
  /** With the defaults filled in. */
  readonly options: Readonly<Options>;

  constructor(method: string, options: Options) {
    this.method = method;
    this.options = Object.freeze(options);
    Object.freeze(this);
  }

  /** Whether `fit` makes use of y. */
  get readsLabels(): boolean {
    return true;
  }

  /** Whether y holds numbers to predict, and not classes. */
  get readsNumbers(): boolean {
    return false;
  }

  /** @internal Whether y must hold classes. A composite of the user's own estimators may take either. */
  get readsClasses(): boolean {
    return this.readsLabels && !this.readsNumbers;
  }

  /** Its method and options, as a saved pipeline records them. */
  toJSON(): EstimatorDescription {
    return { method: this.method, options: this.options };
  }
}

/** An estimator whose `fit` makes no use of y. */
export abstract class UnsupervisedEstimator<Options extends object> extends BaseEstimator<Options> {
  override get readsLabels(): boolean {
    return false;
  }
}

/** An estimator whose y holds numbers. */
export abstract class RegressionEstimator<Options extends object> extends BaseEstimator<Options> {
  override get readsNumbers(): boolean {
    return true;
  }
}

export type TargetKind = "classes" | "numbers";

/** What some estimators want y to hold. Null where none says. `nameOf` names one by its place, if they disagree. */
export function targetKindOf(estimators: readonly Estimator[], nameOf: (at: number) => string): TargetKind | null {
  const numbers = estimators.findIndex((own) => own.readsNumbers === true);
  const classes = estimators.findIndex((own) => own instanceof BaseEstimator && own.readsClasses);
  if (numbers < 0 || classes < 0) return numbers >= 0 ? "numbers" : classes >= 0 ? "classes" : null;
  throw new EvofeatError(
    "INVALID_OPTION",
    `${nameOf(classes)} needs classes, but ${nameOf(numbers)} needs numbers, and they share one y. Replace one of them.`,
  );
}
