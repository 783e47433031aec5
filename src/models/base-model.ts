import { range } from "../data/dense.js";
import type { Facts } from "../data/facts.js";
import type { Data, Json } from "../data/interfaces.js";
import type { Profile } from "../data/profile.js";
import { PLAIN, type Shape } from "../data/shape.js";
import { toView } from "../data/to-view.js";
import type { View } from "../data/view.js";
import type { IntervalHead } from "../heads/interval.js";
import type { ClassPriors } from "../heads/priors.js";
import type { Saved } from "../saved/load.js";
import { FORMAT_VERSION, type SavedModel, type State, saveModel } from "../saved/save.js";
import { guarded } from "./profile/wild-cells.js";

/**
 * How a transform's output columns relate to its input's. Under "each-column", an output depends only on the input at
 * its place. Under "same-columns", it stands for that input, but depends on the rest of the row too.
 */
export type ColumnFlow = "each-column" | "same-columns" | "new-features";

/** One thing that a model settled by itself: the winner of a Tune, or a member of an AutoClassifier. */
export interface Choice {
  readonly kind: "setting" | "member";
  readonly name: string;
  /** A member's share of the answer. 1 for a setting. */
  readonly weight: number;
}

/** What every model of evofeat's has. A model never changes. */
export abstract class BaseModel<Options extends object = object> implements Facts<Options> {
  /** The estimator's name in kebab case. */
  readonly method: string;
  /**
   * The estimator's options, with each "auto" resolved. A function or an estimator of the user's is recorded as
   * "custom". The estimator's constructor accepts them.
   */
  readonly options: Readonly<Options>;
  /** The columns that rows must have. */
  readonly featureCount: number;
  /** Whether the rows are plain, pictures or series, and of what size. */
  readonly shape: Shape;
  /** Null unless the fit was given them. */
  readonly featureNames: readonly string[] | null;
  /** Null unless the fit was given some. */
  readonly metadata: Json;
  /** Sentences on what may be wrong with the fit. Nothing is printed. */
  readonly warnings: readonly string[];
  /** The version of the form that `toJSON` gives. */
  readonly formatVersion: number = FORMAT_VERSION;
  #profile: Profile | undefined;
  #requiredColumns: readonly number[] | undefined;
  #requiredIndex: Int32Array | undefined;

  constructor(method: string, facts: Facts<Options>) {
    this.method = method;
    this.options = frozen(withEstimators(describe(facts.options), facts.options)) as Options;
    this.featureCount = facts.featureCount;
    this.shape = frozen({ ...(facts.shape ?? PLAIN) });
    this.featureNames = frozen(facts.featureNames);
    this.metadata = frozen(facts.metadata);
    this.warnings = frozen(facts.warnings);
    this.#profile = #profile in facts ? facts.#profile : undefined;
  }

  /** The input columns that can change an answer, in ascending order. The others may hold any finite number. */
  get requiredColumns(): readonly number[] {
    this.#requiredColumns ??= Object.freeze(Array.from(this.requiredIndex));
    return this.#requiredColumns;
  }

  /** @internal The same as a typed array, which is far quicker to make and to read. */
  get requiredIndex(): Int32Array {
    this.#requiredIndex ??= ascending(this.columnsRead(), this.featureCount);
    return this.#requiredIndex;
  }

  /** @internal */
  get columnFlow(): ColumnFlow {
    return "new-features";
  }

  /** @internal Undefined unless the model's probabilities come from a classifier of evofeat's. */
  get priors(): ClassPriors | undefined {
    return undefined;
  }

  /** @internal Undefined unless the model's predictions come from a regressor of evofeat's. */
  get intervals(): IntervalHead | undefined {
    return undefined;
  }

  /** @internal Whether some training rows can be read from the saved form. */
  get holdsRows(): boolean {
    return false;
  }

  /** @internal What the fit settled by itself. */
  get choices(): Choice[] {
    return [];
  }

  /** @internal A summary of the training rows, which only the outermost classifier or regressor of a fit has. */
  get profile(): Profile | undefined {
    return this.#profile;
  }

  /** @internal Set once, by whatever made the model, before a caller sees it. */
  set profile(profile: Profile | undefined) {
    this.#profile = profile;
  }

  /** The columns behind `requiredColumns`, in any order. */
  protected columnsRead(): ArrayLike<number> {
    return range(this.featureCount);
  }

  /** Everything that the method's loader needs beside the facts. */
  protected abstract state(): State;

  /** Checks rows that are given to the model, and leaves their values as they are. */
  protected asGiven(X: Data): View {
    return toView(X, { columns: this.featureCount, shape: this.shape });
  }

  /** The same rows, with their wild cells replaced if the model has a guard. */
  protected check(X: Data): View {
    return guarded(this.asGiven(X), this.profile);
  }

  /** The saved form, which `JSON.stringify` writes and `loadModel` reads. */
  toJSON(): SavedModel {
    return saveModel(this.method, { ...this, options: describe(this.options) }, this.state(), this.#profile);
  }
}

/** The distinct ones of some indices below `count`, in order. */
function ascending(indices: ArrayLike<number>, count: number): Int32Array {
  const sorted = new Int32Array(count);
  for (let at = 0; at < indices.length; at++) sorted[indices[at]] = 1;
  let found = 0;
  for (let index = 0; index < count; index++) if (sorted[index] === 1) sorted[found++] = index;
  return sorted.slice(0, found);
}

/** A view as a model can take it: evofeat's own read it in place, and a user's gets a Matrix. */
export function dataFor(model: object, view: View): Data {
  return model instanceof BaseModel ? view : view.toMatrix();
}

/** Freezes plain data in place, all the way down. */
export function frozen<T>(value: T): T {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    for (const part of Object.values(Object.freeze(value))) frozen(part);
  }
  return value;
}

/** Options as plain data. An estimator of evofeat's becomes its method and options. */
function describe(options: object): unknown {
  return JSON.parse(JSON.stringify(options, describeCustom));
}

/** Puts back each estimator that its description states in full, so that a constructor accepts the options. */
function withEstimators(described: unknown, given: unknown): unknown {
  if (typeof described !== "object" || described === null) return described;
  const source = Object(given);
  if (typeof source.fit === "function") return JSON.stringify(given) === JSON.stringify(described) ? given : described;
  if (Array.isArray(described)) return described.map((part, at) => withEstimators(part, source[at]));
  return Object.fromEntries(
    Object.entries(described).map(([name, part]) => [name, withEstimators(part, source[name])]),
  );
}

function describeCustom(_name: string, value: unknown): unknown {
  return typeof value === "function" || typeof (value as { fit?: unknown } | null)?.fit === "function"
    ? "custom"
    : value;
}

export function choicesOf(model: object): Choice[] {
  return model instanceof BaseModel ? model.choices : [];
}

/** Rebuilds a method's model. `loadChild` loads a composite's inner models. */
export type Loader = (state: Saved, facts: Facts<never>, loadChild: (saved: Saved) => BaseModel) => BaseModel;

/** Undefined for a model of the user's own. */
export function priorsOf(model: unknown): ClassPriors | undefined {
  return model instanceof BaseModel ? model.priors : undefined;
}

/** Undefined for a classifier, and for a model of the user's own. */
export function intervalsOf(model: unknown): IntervalHead | undefined {
  return model instanceof BaseModel ? model.intervals : undefined;
}
