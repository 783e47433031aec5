import type { Data, Json } from "./interfaces.js";
import { type SavedModel, type State, saveModel } from "./save.js";
import { toView } from "./to-view.js";
import type { View } from "./view.js";

/** What every model records of its fit. */
export interface Facts<Options extends object = object> {
  readonly options: Options;
  readonly featureCount: number;
  readonly featureNames: readonly string[] | null;
  readonly metadata: Json;
  readonly warnings: readonly string[];
}

/** What evofeat's own models share. The last constructor in a chain freezes the model. */
export abstract class BaseModel<Options extends object = object> implements Facts<Options> {
  readonly method: string;
  /** The estimator's options, with each "auto" resolved. A function among them is recorded as "custom". */
  readonly options: Readonly<Options>;
  /** The columns that rows must have. */
  readonly featureCount: number;
  readonly featureNames: readonly string[] | null;
  readonly metadata: Json;
  readonly warnings: readonly string[];

  constructor(method: string, facts: Facts<Options>) {
    this.method = method;
    this.options = frozen(JSON.parse(JSON.stringify(facts.options, describeCustom)));
    this.featureCount = facts.featureCount;
    this.featureNames = frozen(facts.featureNames);
    this.metadata = frozen(facts.metadata);
    this.warnings = frozen(facts.warnings);
  }

  /** Everything that the method's loader needs beside the facts. */
  protected abstract state(): State;

  /** Checks rows that are given to the model. */
  protected check(X: Data): View {
    return toView(X, { columns: this.featureCount });
  }

  /** The saved form, which `JSON.stringify` writes and `loadModel` reads. */
  toJSON(): SavedModel {
    return saveModel(this.method, this, this.state());
  }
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

function describeCustom(_name: string, value: unknown): unknown {
  return typeof value === "function" || typeof (value as { fit?: unknown } | null)?.fit === "function"
    ? "custom"
    : value;
}
