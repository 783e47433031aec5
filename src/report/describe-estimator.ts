import { BaseEstimator } from "../data/estimator.js";
import { Pipeline } from "../index.js";
import { createEstimator } from "../registry.js";

/** An estimator by its registered name, with the options that are not its defaults: "mrmr (count 20) + svm". */
export function describeEstimator(estimator: object): string {
  if (estimator instanceof Pipeline) return estimator.options.steps.map(describeEstimator).join(" + ");
  if (!(estimator instanceof BaseEstimator)) return "an estimator from outside evofeat";
  const defaults = defaultsOf(estimator.method);
  const changed = Object.entries(estimator.options)
    .filter(([name, value]) => value !== undefined && describeValue(value) !== describeValue(defaults[name]))
    .map(([name, value]) => `${name} ${describeValue(value)}`);
  return changed.length === 0 ? estimator.method : `${estimator.method} (${changed.join(", ")})`;
}

/** Nothing, for a method that cannot be made without options. */
function defaultsOf(method: string): Record<string, unknown> {
  try {
    return createEstimator(method).options as Record<string, unknown>;
  } catch {
    return {};
  }
}

function describeValue(value: unknown): string {
  if (typeof value === "function") return "custom";
  if (typeof value !== "object" || value === null) return String(value);
  if ("fit" in value) return describeEstimator(value);
  if (Array.isArray(value)) return `[${value.map(describeValue).join(", ")}]`;
  const parts = Object.entries(value).map(([name, part]) => `${name}: ${describeValue(part)}`);
  return `{${parts.join(", ")}}`;
}
