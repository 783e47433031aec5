import type { Matrix } from "ml-matrix";
import { batches, requireFinite } from "../core/batches.js";
import { type Dense, pickRows, rowOf, stack, toMatrix, zeros } from "../core/dense.js";
import { EvofeatError, show } from "../core/errors.js";
import type { Data, KindOf, Label, Labels, PredictOptions } from "../core/interfaces.js";
import { compareLabels, type Encoded, encodeLabels } from "../core/labels.js";
import type { Saved } from "../core/load.js";
import type { Facts } from "../core/model.js";
import type { View } from "../core/view.js";
import { ClassifierModel, REJECTED } from "./classifier-model.js";
import type { Verdict } from "./nearest-rule.js";
import { alsoKnowing } from "./profile.js";

/** The classes, and each one's mean in a model's features. */
export interface Prototypes<L extends Label = Label> {
  readonly classes: readonly L[];
  /** Classes × features. */
  readonly means: Dense;
}

/** A model that maps rows to features and gives each the class of the nearest prototype. */
export abstract class PrototypeModel<L extends Label, Options extends object> extends ClassifierModel<L, Options> {
  readonly #means: Dense;

  constructor(method: string, facts: Facts<Options>, { classes, means }: Prototypes<L>) {
    super(method, facts, classes);
    this.#means = means;
  }

  /** The features of a batch of checked rows. */
  protected abstract embed(view: View): Dense;
  protected abstract judge(features: Dense): Verdict;
  /** The same model with other prototypes. */
  protected abstract withPrototypes(prototypes: Prototypes<L>): PrototypeModel<L, Options>;

  protected override predictOptions(): readonly (keyof PredictOptions)[] {
    return ["maxDistance"];
  }

  protected override winners(view: View, { maxDistance = Number.POSITIVE_INFINITY }: PredictOptions): Int32Array {
    const parts = this.#verdicts(view, ({ winners, distances }) =>
      Array.from(winners, (winner, row) => (rowOf(distances, row)[winner] > maxDistance ? REJECTED : winner)),
    );
    return Int32Array.from(parts.flat());
  }

  protected probabilities(view: View): Dense {
    return stack(this.#verdicts(view, (verdict) => verdict.probabilities()));
  }

  /** Each row's distance to each of `classes`. */
  distances(X: Data): Matrix {
    return toMatrix(stack(this.#verdicts(this.check(X), (verdict) => verdict.distances)));
  }

  /** A model with the same features that also knows the classes of y. A class it knew gets its prototype from X alone. */
  withClasses(X: Data, y: Labels<KindOf<L>>): this {
    const view = this.check(X);
    const added = encodeLabels(y as Labels as Labels<L>, view.rows);
    if (typeof added.classes[0] !== typeof this.classes[0]) {
      throw new EvofeatError(
        "INVALID_LABELS",
        `y holds labels such as ${show(added.classes[0])}, but the model's are ${typeof this.classes[0]}s. Convert them.`,
      );
    }
    const means = stack([this.#means, featureMeans(view, added, (rows) => this.embed(rows))]);
    const rowByClass = new Map([...this.classes, ...added.classes].map((label, row) => [label, row]));
    return alsoKnowing(this.#keeping(rowByClass, means), view);
  }

  /** A model with the same features that no longer knows these classes. */
  withoutClasses(labels: Labels<L>): this {
    const rowByClass = new Map(this.classes.map((label, row) => [label, row]));
    for (const label of encodeLabels(labels, undefined, "labels").classes) {
      if (!rowByClass.delete(label)) {
        throw new EvofeatError("INVALID_LABELS", `The model has no class ${show(label)}. Name some of model.classes.`);
      }
    }
    if (rowByClass.size === 0) {
      throw new EvofeatError("INVALID_LABELS", "That would remove every class of the model. Keep at least one.");
    }
    return this.#keeping(rowByClass, this.#means);
  }

  #keeping(rowByClass: ReadonlyMap<L, number>, means: Dense): this {
    const classes = [...rowByClass.keys()].sort(compareLabels);
    const rows = classes.map((label) => rowByClass.get(label) as number);
    return this.withPrototypes({ classes, means: pickRows(means, rows) }) as this;
  }

  #verdicts<T>(view: View, read: (verdict: Verdict) => T): T[] {
    return Array.from(batches(view), ({ first, rows }) => {
      const verdict = this.judge(this.embed(rows));
      requireFinite(verdict.distances, first);
      return read(verdict);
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
  return { classes, means: saved.field("means").dense({ rows: classes.length, columns: width }) };
}
