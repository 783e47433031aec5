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
