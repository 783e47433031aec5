import { Matrix } from "ml-matrix";
import { type Dense, fromMatrix, toMatrix } from "../data/dense.js";
import type {
  Classification,
  Classifier,
  Data,
  DataWithGaps,
  Interval,
  IntervalOptions,
  KindOf,
  Label,
  Labels,
  OnlyPriors,
  PredictOptions,
  ProbabilityOptions,
  Regressor,
  Row,
} from "../data/interfaces.js";
import { asOneRow, hasNoRows, toView } from "../data/to-view.js";
import type { View } from "../data/view.js";
import { applyHead, type Head } from "../heads/head.js";
import { type IntervalHead, intervalsAround } from "../heads/interval.js";
import { type ClassPriors, logsOf, reweigh } from "../heads/priors.js";
import { argmaxOfRows } from "../linalg/rows.js";
import { BaseModel, dataFor, intervalsOf, priorsOf } from "../models/base-model.js";
import { classificationOf, factorsFor } from "../models/classifier-model.js";
import { type Importance, rankColumns } from "../models/importance.js";
import { alsoKnowing } from "../models/profile/learn.js";
import { emptyRows } from "../models/profile/profile.js";
import { warningsAgainst } from "../models/profile/unlike-rows.js";
import { guardedExamples, predictGuarded } from "../models/profile/wild-cells.js";
import type { RejectOptions } from "../models/regressor-model.js";

type RowWithGaps = Row | ArrayLike<number | null | undefined>;

/** What a wrapper has where its inner model classifies. */
export interface Classifying<L extends Label> extends Classifier<L> {
  predict(X: DataWithGaps, options?: OnlyPriors): L[];
  predict(X: DataWithGaps, options: PredictOptions | undefined): (L | null)[];
  predictProba(X: DataWithGaps, options?: ProbabilityOptions): Matrix;
  classify(row: RowWithGaps, options?: OnlyPriors): Classification<L>;
  classify(row: RowWithGaps, options: PredictOptions | undefined): Classification<L, L | null>;
  warningsFor(X: DataWithGaps): string[];
}

/** What a wrapper has where its inner model predicts numbers. */
interface Regressing extends Regressor {
  predict(X: DataWithGaps, options?: { reject?: undefined }): number[];
  predict(X: DataWithGaps, options: RejectOptions | undefined): (number | null)[];
  predictInterval(X: DataWithGaps, options?: IntervalOptions): Interval[];
  warningsFor(X: DataWithGaps): string[];
}

/** The other members that a wrapper has where its inner model does. `Grown` is the wrapper, with labels of any value. */
interface Passed<L extends Label, Self, Grown> {
  transform(X: DataWithGaps): Matrix;
  distances(X: DataWithGaps): Matrix;
  decisions(X: DataWithGaps): Matrix;
  importance(): Importance[];
  readonly counts: readonly number[];
  withClasses(X: DataWithGaps, y: Labels<L>): Self;
  withClasses(X: DataWithGaps, y: Labels<KindOf<L>>): Grown;
  withExamples(X: DataWithGaps, y: Labels<L>): Self;
  withExamples(X: DataWithGaps, y: Labels<KindOf<L>>): Grown;
  withoutClasses(labels: Labels<L>): Self;
}

/** The type of a wrapper that has the members of `Own`, and forwards those of `Inner`. */
export type Forwarded<Inner, L extends Label, Own = unknown> = Own &
  (Inner extends { predictInterval: unknown }
    ? Regressing
    : Inner extends { predict: unknown }
      ? Classifying<L>
      : unknown) & {
    readonly [Name in keyof Inner & keyof Passed<L, never, never>]: Passed<
      L,
      Forwarded<Inner, L, Own>,
      Forwarded<Inner, KindOf<L>, Own>
    >[Name];
  };

/** An inner model as a wrapper calls it. It may be the user's own, and lack any member. */
type Inner = Classifier &
  Record<"transform" | "distances" | "decisions" | "classify", (X: Data | Row, ...rest: unknown[]) => unknown> &
  Record<"withClasses" | "withExamples", (X: Data, y: Labels) => object> & {
    predict(X: Data, options?: PredictOptions): (Label | null)[];
    predictProba(X: Data, options?: ProbabilityOptions): Matrix;
    predictInterval(X: Data, options?: IntervalOptions): Interval[];
    withoutClasses(labels: Labels): object;
    answerEffects(): Dense;
    readonly counts: unknown;
  };

/** A model that answers through one other, such as a pipeline's last step. It has the members that the other has. */
export abstract class WrapperModel<Options extends object> extends BaseModel<Options> {
  #inner!: Inner;

  /** The same wrapper around another inner model. */
  protected abstract withInner(inner: object): WrapperModel<Options>;

  /** Checked rows as the inner model takes them. */
  protected prepare(view: View): View {
    return view;
  }

  /** What turns the logarithms of the inner model's probabilities into this model's. Without it they are the same. */
  protected get head(): Head | undefined {
    return undefined;
  }

  /** @internal */
  override get priors(): ClassPriors | undefined {
    return priorsOf(this.#inner);
  }

  /** @internal */
  override get intervals(): IntervalHead | undefined {
    return intervalsOf(this.#inner);
  }

  /** @internal */
  override get holdsRows(): boolean {
    return this.#inner instanceof BaseModel && this.#inner.holdsRows;
  }

  /** The effects of this model's input columns, from those of the inner model's. Each is columns × classes. */
  protected effectsBehind(effects: Dense): Dense {
    return effects;
  }

  protected override asGiven(X: DataWithGaps): View {
    return toView(X, { columns: this.featureCount, shape: this.shape, missing: true });
  }

  protected override columnsRead(): ArrayLike<number> {
    return this.#inner instanceof BaseModel ? this.#inner.requiredIndex : super.columnsRead();
  }

  /** Gives this model the members of `model`. The constructor calls it once, before freezing. */
  protected forward(model: object): void {
    const inner = model as Inner;
    this.#inner = inner;
    const offer = (name: string, value: unknown, needed: string = name): void => {
      if (needed in inner) Object.defineProperty(this, name, { value, enumerable: typeof value !== "function" });
    };
    for (const name of ["transform", "distances", "decisions"] as const) {
      offer(name, (X: Data, ...rest: unknown[]) =>
        inner[name](this.#rows(name === "distances" ? this.asGiven(X) : this.check(X)), ...rest),
      );
    }
    for (const name of ["withClasses", "withExamples"] as const) {
      offer(name, (X: Data, y: Labels) => {
        const view = guardedExamples(this.asGiven(X), y, { profile: this.profile, classes: inner.classes });
        return alsoKnowing(this.withInner(inner[name](this.#rows(view), y)), view);
      });
    }
    offer("withoutClasses", (labels: Labels) => this.withInner(inner.withoutClasses(labels)));
    offer("classes", inner.classes);
    offer("counts", inner.counts);
    offer("answerEffects", () => this.effectsBehind(inner.answerEffects()));
    offer(
      "importance",
      () => rankColumns(this.effectsBehind(inner.answerEffects()), this.featureNames),
      "answerEffects",
    );
    offer("predict", (X: Data, options?: PredictOptions) => this.#predict(X, options));
    offer("predictProba", (X: Data, options?: ProbabilityOptions) => this.#predictProba(X, options));
    offer("predictInterval", (X: Data, options?: IntervalOptions) => this.#predictInterval(X, options));
    offer("classify", (row: Row, options?: PredictOptions) => this.#classify(row, options), "predictProba");
    offer(
      "warningsFor",
      (X: Data) => (hasNoRows(X) ? [] : warningsAgainst(this, this.profile, this.asGiven(X))),
      "predict",
    );
  }

  #rows(view: View): Data {
    return dataFor(this.#inner, this.prepare(view));
  }

  #factors(options: ProbabilityOptions | undefined): Float64Array | null {
    return factorsFor({ priors: this.priors, classes: this.#inner.classes }, options && { priors: options.priors });
  }

  #probabilities(rows: Data, head: Head, options: ProbabilityOptions | undefined): Dense {
    return reweigh(applyHead(logsOf(fromMatrix(this.#inner.predictProba(rows))), head), this.#factors(options));
  }

  #predictProba(X: Data, options: ProbabilityOptions | undefined): Matrix {
    const [inner, { head }] = [this.#inner, this];
    factorsFor({ priors: this.priors, classes: inner.classes }, options);
    if (hasNoRows(X)) return new Matrix(0, inner.classes.length);
    const rows = this.#rows(this.check(X));
    return head ? toMatrix(this.#probabilities(rows, head, options)) : inner.predictProba(rows, options);
  }

  #predictInterval(X: Data, options: IntervalOptions | undefined): (Interval | null)[] {
    const head = this.intervals;
    if (head) return intervalsAround(() => this.#predict(X, undefined) as (number | null)[], head, options);
    return hasNoRows(X) ? [] : this.#inner.predictInterval(this.#rows(this.check(X)), options);
  }

  #predict(X: Data, options: PredictOptions | undefined): (Label | null)[] {
    const inner = this.#inner;
    if (this.intervals === undefined) this.#factors(options);
    if (hasNoRows(X)) return inner instanceof BaseModel ? inner.predict([], options) : [];
    const view = this.asGiven(X);
    const labels = predictGuarded(view, this.profile, options, (rows) => this.#labels(this.#rows(rows), options));
    for (const row of emptyRows(view, this.requiredIndex)) labels[row] = null;
    return labels;
  }

  #labels(rows: Data, options: PredictOptions | undefined): (Label | null)[] {
    const [inner, { head }] = [this.#inner, this];
    if (head === undefined) return inner.predict(rows, options);
    // The inner model still says which rows are rejected.
    const own = options && inner.predict(rows, options);
    return Array.from(argmaxOfRows(this.#probabilities(rows, head, options)), (winner, row) =>
      own?.[row] === null ? null : inner.classes[winner],
    );
  }

  #classify(row: Row, options: PredictOptions | undefined): unknown {
    const view = this.asGiven(asOneRow(row, this.shape));
    const inner = this.#inner;
    const [label] = this.#predict(view, options);
    return classificationOf(
      inner.classes,
      label,
      this.#predictProba(view, options && { priors: options.priors }).getRow(0),
    );
  }
}
