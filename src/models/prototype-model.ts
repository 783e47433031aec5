import type { Matrix } from "ml-matrix";
import { batches, requireFinite } from "../data/batches.js";
import { type Dense, joinIndices, pickRows, range, rowOf, stack, toMatrix, zeros } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import type { Facts } from "../data/facts.js";
import type { Data, KindOf, Label, Labels, PredictOptions } from "../data/interfaces.js";
import { compareLabels, type Encoded, pick } from "../data/labels.js";
import type { View } from "../data/view.js";
import type { Verdict } from "../heads/nearest.js";
import { type ClassPriors, classOfLikeSize, loadPriors } from "../heads/priors.js";
import { nearestDistances, rejectLimit } from "../heads/rejection.js";
import type { Saved } from "../saved/load.js";
import { warningsAfterAdding } from "./added-classes.js";
import { classesWithout, encodeAdded } from "./class-changes.js";
import { ClassifierModel, REJECTED } from "./classifier-model.js";
import { type Importance, rankColumns } from "./importance.js";
import { alsoKnowing } from "./profile/learn.js";
import { guardedExamples } from "./profile/wild-cells.js";

/** The classes, and each one's mean in a model's features. */
export interface Prototypes<L extends Label = Label> {
  readonly classes: readonly L[];
  /** Classes × features. */
  readonly means: Dense;
  /** The rows behind each mean. Absent where they are not known. */
  readonly counts?: Int32Array;
  /** In these, a class that was added after the fit counts as the fitted one nearest to it in size. */
  readonly priors: ClassPriors;
  /** Held-out rows' distances to their nearest class, ascending. Absent where the model cannot reject by a rate. */
  readonly rejection?: Float64Array;
}

/** How a model that `withClasses` or `withoutClasses` gives differs from the one it came from. */
export interface Revision<L extends Label> {
  readonly prototypes: Prototypes<L>;
  /** Each class's index in the old model, or that of the class which a new prototype is treated as. */
  readonly sources: Int32Array;
  /** Rows that the new model's bounds must take in. */
  readonly covering: View | null;
}

/** A prototype model's type, with a wider type of label. */
type Relabelled<Model, L extends Label, Options extends object> = Omit<Model, keyof PrototypeModel<L, Options>> &
  PrototypeModel<L, Options>;

/** A model that maps rows to features and gives each the class of the nearest prototype. */
export abstract class PrototypeModel<L extends Label, Options extends object> extends ClassifierModel<L, Options> {
  readonly #prototypes: Prototypes<L>;

  constructor(method: string, facts: Facts<Options>, { classes, means, counts, priors, rejection }: Prototypes<L>) {
    super(method, facts, classes);
    this.#prototypes = { classes, means, counts, priors, rejection };
  }

  /** @internal */
  override get priors(): ClassPriors {
    return this.#prototypes.priors;
  }

  /** The features of a batch of checked rows. */
  protected abstract embed(view: View): Dense;
  protected abstract judge(features: Dense): Verdict;
  /** The same model after the revision. */
  protected abstract revised(facts: Facts<Options>, revision: Revision<L>): PrototypeModel<L, Options>;
  /** The features that one class can differ from another in. */
  protected get dimension(): number {
    return this.#prototypes.means.columns;
  }

  /** @internal Input columns × classes: the change in each class's log odds for one deviation of each column. */
  abstract answerEffects(): Dense;

  /** Every input column with its effect on the answer, for one training deviation of the column, largest first. */
  importance(): Importance[] {
    return rankColumns(this.answerEffects(), this.featureNames);
  }

  protected override predictOptions(): readonly (keyof PredictOptions)[] {
    return ["maxDistance", "reject"];
  }

  protected override winners(view: View, options: PredictOptions, chosen: Int32Array | null): Int32Array {
    const { maxDistance = Number.POSITIVE_INFINITY, reject } = options;
    const limit = reject === undefined ? null : rejectLimit(this.#rejection(), reject);
    const parts = this.#verdicts(view, ({ winners, distances }, first) => {
      const isUnknown = limit === null ? [] : Array.from(nearestDistances(distances), (nearest) => nearest > limit);
      return Array.from(chosen?.subarray(first, first + winners.length) ?? winners, (winner, row) =>
        isUnknown[row] || rowOf(distances, row)[winner] > maxDistance ? REJECTED : winner,
      );
    });
    return Int32Array.from(parts.flat());
  }

  #rejection(): Float64Array {
    const { rejection } = this.#prototypes;
    if (rejection !== undefined) return rejection;
    throw new EvofeatError(
      "UNSUPPORTED",
      `This ${this.method} model has no distances of held-out rows, which reject needs. Use maxDistance, or fit DEFE ` +
        "or BEFE with the default options on two or more rows a class.",
      { option: "reject" },
    );
  }

  protected probabilities(view: View): Dense {
    return stack(this.#verdicts(view, (verdict) => verdict.probabilities()));
  }

  /**
   * Each row's distance to each of `classes`. A wild cell shows in full. Where classes differ in size, the answer need
   * not be the nearest.
   */
  distances(X: Data): Matrix {
    return toMatrix(stack(this.#verdicts(this.asGiven(X), (verdict) => verdict.distances)));
  }

  /**
   * A model with the same features that also knows the classes of y. A class it knew gets its prototype from X alone.
   * No feature is learned, so it warns where there are too few for the classes. To keep learning, use OnlineLDA.
   */
  withClasses(X: Data, y: Labels<L>): this;
  withClasses(X: Data, y: Labels<KindOf<L>>): Relabelled<this, KindOf<L>, Options>;
  withClasses(X: Data, y: Labels): object {
    const view = guardedExamples(this.asGiven(X), y, this);
    const added = encodeAdded(this.classes, y as Labels<L>, view.rows);
    const sources = range(this.classes.length);
    const wider = this.revised(this, { prototypes: this.#prototypes, sources, covering: view });
    const { means, counts } = this.#prototypes;
    const pooled = {
      sources: joinIndices([sources, added.counts.map((rows) => classOfLikeSize(this.priors, rows))]),
      means: stack([means, featureMeans(view, added, (rows) => wider.embed(rows))]),
      counts: counts && Int32Array.from([...counts, ...added.counts]),
    };
    const rowByClass = new Map([...this.classes, ...added.classes].map((label, row) => [label, row]));
    const warnings = warningsAfterAdding(this, { counts, dimension: this.dimension }, added);
    return alsoKnowing(wider.#keeping(rowByClass, pooled, warnings) as this, view);
  }

  /** A model with the same features that no longer knows these classes. */
  withoutClasses(labels: Labels<L>): this {
    const left = new Set(classesWithout(this.classes, labels));
    const rowByClass = new Map(
      this.classes.map((label, row) => [label, row] as const).filter(([label]) => left.has(label)),
    );
    return this.#keeping(
      rowByClass,
      { ...this.#prototypes, sources: range(this.classes.length) },
      this.warnings,
    ) as this;
  }

  /** `rowByClass` picks from `pool`, which holds this model's prototypes and then any new ones. */
  #keeping(
    rowByClass: ReadonlyMap<L, number>,
    pool: Pick<Prototypes, "means" | "counts"> & Pick<Revision<L>, "sources">,
    warnings: readonly string[],
  ): PrototypeModel<L, Options> {
    const classes = [...rowByClass.keys()].sort(compareLabels);
    const rows = classes.map((label) => rowByClass.get(label) as number);
    const counts = pool.counts && pick(pool.counts, rows);
    const sources = pick(pool.sources, rows);
    const priors = { ...this.priors, counts: this.priors.counts && pick(this.priors.counts, sources) };
    const prototypes = { ...this.#prototypes, classes, means: pickRows(pool.means, rows), counts, priors };
    const model = this.revised({ ...this, warnings }, { prototypes, sources, covering: null });
    model.profile = this.profile;
    return model;
  }

  #verdicts<T>(view: View, read: (verdict: Verdict, first: number) => T): T[] {
    return Array.from(batches(view), ({ first, rows }) => {
      const verdict = this.judge(this.embed(rows));
      requireFinite(verdict.distances, first);
      return read(verdict, first);
    });
  }
}

function featureMeans(view: View, { classOf, counts }: Encoded, embed: (rows: View) => Dense): Dense {
  let means: Dense | undefined;
  for (const { first, rows } of batches(view)) {
    const features = requireFinite(embed(rows), first);
    means ??= zeros(counts.length, features.columns);
    for (let row = 0; row < features.rows; row++) {
      const own = classOf[first + row];
      const mean = rowOf(means, own);
      for (const [column, value] of rowOf(features, row).entries()) mean[column] += value / counts[own];
    }
  }
  return means as Dense;
}

export function loadPrototypes(saved: Saved, width: number): Prototypes {
  const classes = saved.field("classes").classes();
  return {
    classes,
    means: saved.field("means").dense({ rows: classes.length, columns: width }),
    counts: saved.field("counts").ifPresent((counts) => counts.indices(Number.POSITIVE_INFINITY, classes.length)),
    priors: loadPriors(saved.field("priors"), classes.length),
    rejection: saved.field("rejection").ifPresent((rejection) => rejection.floats()),
  };
}
