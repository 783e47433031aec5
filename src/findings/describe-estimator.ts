import { Tune } from "../compose/tune/fit.js";
import { BaseEstimator } from "../data/estimator.js";
import { Pipeline } from "../index.js";
import { createEstimator } from "../registry.js";
import { listOf } from "./format.js";

/** An estimator by its registered name, with the options that are not its defaults: "mrmr (count 20) + svm". */
export function describeEstimator(estimator: object): string {
  if (estimator instanceof Pipeline) return estimator.options.steps.map(describeEstimator).join(" + ");
  if (estimator instanceof Tune) return describeTuned(estimator);
  if (!(estimator instanceof BaseEstimator)) return "an estimator from outside evofeat";
  const defaults = defaultsOf(estimator.method);
  const changed = Object.entries(estimator.options)
    .filter(([name, value]) => value !== undefined && describeValue(value) !== describeValue(defaults[name]))
    .map(([name, value]) => `${name} ${describeValue(value)}`);
  return changed.length === 0 ? estimator.method : `${estimator.method} (${changed.join(", ")})`;
}

/** Such as "mrmr + svm, with count chosen from 5 and 10 by inner folds", where the candidates are named by their settings. */
function describeTuned({ options: { candidates } }: Tune): string {
  const [first, ...others] = Object.values(candidates).map((candidate) => describeEstimator(candidate).split(" + "));
  const shared = first.map((step, at) => (others.every((steps) => steps[at] === step) ? step : step.split(" ")[0]));
  const settings = Object.keys(candidates).map((name) =>
    name.split(", ").map((setting) => /^[\w-]+\.(\w+)=(.*)$/.exec(setting)),
  );
  if (settings.flat().includes(null)) return `a choice by inner folds among ${listOf(Object.keys(candidates))}`;
  const values = new Map<string, Set<string>>();
  for (const [, option, value] of settings.flat() as RegExpExecArray[])
    values.set(option, (values.get(option) ?? new Set()).add(value));
  return `${shared.join(" + ")}, with ${listOf([...values].map(([option, own]) => `${option} chosen from ${listOf([...own])}`))} by inner folds`;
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
