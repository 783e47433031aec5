// The type of a loaded model is not known until it is loaded, so a program may call a member that it lacks.
import { EvofeatError } from "../data/errors.js";

/** The methods that some models have and others lack. */
const OPTIONAL_MEMBERS = new Set<string | symbol>([
  "predict",
  "predictProba",
  "classify",
  "warningsFor",
  "transform",
  "distances",
  "decisions",
  "basis",
  "importance",
  "withClasses",
  "withExamples",
  "withoutClasses",
]);

const refusing = new WeakSet<object>();

/** Makes a call of a method that the model lacks an UNSUPPORTED error. `name in model` stays false. */
export function refusingAbsentMembers<Model extends object>(model: Model): Model {
  refusing.add(model);
  return model;
}

/** The last link in every model's chain of prototypes, which only a lookup that found nothing reaches. */
export function lastPrototype(): object {
  const get = (target: object, name: string | symbol, model: { readonly method: string }): unknown => {
    if (!OPTIONAL_MEMBERS.has(name) || !refusing.has(model)) return Reflect.get(target, name, model);
    return (): never => {
      const present = [...OPTIONAL_MEMBERS].filter((member) => member in model).join(", ");
      throw new EvofeatError(
        "UNSUPPORTED",
        `This ${model.method} model has no ${String(name)}. It has ${present}. To test for a method, use "${String(name)}" in model.`,
      );
    };
  };
  return new Proxy({}, { get });
}
