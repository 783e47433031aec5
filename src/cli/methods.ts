import type { Command } from "commander";
import { Pipeline } from "../compose/pipeline/fit.js";
import { Tune } from "../compose/tune/fit.js";
import { show } from "../data/errors.js";
import type { Estimator, Label } from "../data/interfaces.js";
import { checkOptions } from "../data/options.js";
import { badOption } from "../io/refusals.js";
import type { BaseModel } from "../models/base-model.js";
import { createEstimator, hasTrait, methods, type Trait } from "../registry.js";
import type { MetricName } from "../scoring/metric.js";
import { wholeNumber } from "./flags.js";
import type { InputFlags } from "./input.js";
import { addSetting, type Setting, valuesFor } from "./settings.js";

export interface MethodFlags {
  set?: Setting[];
  seed?: number;
  impute?: boolean;
  /** One of `METRICS`' names. It also chooses among a setting's values. */
  metric?: string;
  positive?: Label;
}

/** The library's metrics, by the command's names. */
export const METRICS: Readonly<Record<string, MetricName>> = {
  accuracy: "accuracy",
  "balanced-accuracy": "balancedAccuracy",
  "average-precision": "averagePrecision",
  "roc-auc": "rocAuc",
  rmse: "rmse",
  mae: "mae",
  r2: "r2",
};

/** Each costs five fits in every split. */
const MOST_COMBINATIONS = 1000;
const NAMES = Object.keys(methods).filter((name) => !hasTrait(name, "composite"));

export const METHODS_HELP = `\nMethods (join with + for a pipeline):\n${NAMES.join(", ")
  .replace(/(.{1,76})(?: |$)/g, "  $1\n")
  .trimEnd()}`;

export function withMethodFlags(command: Command): Command {
  return command
    .option(
      "--set <option=value>",
      "a method's option, such as generations=50 or mrmr.count=20; inner folds choose among several, as in mrmr.count=5,10,20; repeatable",
      addSetting,
    )
    .option("--seed <number>", "for the splits and the searches", wholeNumber(0));
}

/** The methods in a name such as "mrmr+svm". */
export function partsOf(name: string): string[] {
  const parts = name.split("+").map((part) => part.trim().toLowerCase());
  const unknown = parts.find((part) => !NAMES.includes(part));
  if (unknown !== undefined) throw badOption(`There is no method ${show(unknown)}. Use one of ${NAMES.join(", ")}.`);
  return parts;
}

export function endsWith(name: string, trait: Trait): boolean {
  return hasTrait(partsOf(name).at(-1) as string, trait);
}

/** Whether a method's model gives a class or a number for each row. */
export function predicts(name: string): boolean {
  return endsWith(name, "classifies") || endsWith(name, "regresses");
}

/** The flags with --target implied where the methods need numbers. It is refused where one needs classes. */
export function withTargetFor<Flags extends InputFlags>(names: readonly string[], flags: Flags): Flags {
  const last = names.flatMap((name) =>
    partsOf(name)
      .filter((part) => hasTrait(part, "needs-labels"))
      .slice(-1),
  );
  const ofClasses = last.find((part) => !hasTrait(part, "needs-numbers"));
  if (flags.target && ofClasses !== undefined) {
    throw badOption(
      `${ofClasses} needs classes, and the target is a number. Use ${methodsWith("needs-numbers").join(", ")}.`,
      "target",
    );
  }
  return flags.target || ofClasses !== undefined || last.length === 0 ? flags : { ...flags, target: true };
}

export function needsLabels(name: string): boolean {
  return partsOf(name).some((part) => hasTrait(part, "needs-labels"));
}

export function methodsWith(trait: Trait): string[] {
  return NAMES.filter((name) => hasTrait(name, trait));
}

/**
 * An estimator for each name, such as "befe" or "mrmr+svm". Where its settings have several values, it is a Tune over
 * all their combinations. A setting that none of the estimators takes is an error.
 */
export function buildEstimators(names: readonly string[], flags: MethodFlags): Record<string, Estimator<BaseModel>> {
  const builder = new Builder(flags);
  const estimators = Object.fromEntries(names.map((name) => [name, builder.build(name) as Estimator<BaseModel>]));
  builder.requireAllUsed();
  return estimators;
}

/** One way to set a value up, and the settings with several values that led to it, such as "mrmr.count=5". */
interface Variant<Value> {
  readonly value: Value;
  readonly choices: readonly string[];
}

class Builder {
  readonly #flags: MethodFlags;
  readonly #settings: readonly Setting[];
  readonly #unused: Set<Setting>;
  readonly #built = new Set<string>();

  constructor(flags: MethodFlags) {
    this.#flags = flags;
    this.#settings = flags.set ?? [];
    this.#unused = new Set(this.#settings);
  }

  build(name: string): Estimator {
    const variants = this.#chain(name, false);
    if (variants.length === 1) return variants[0].value;
    if (!predicts(name)) {
      throw badOption(
        `${name} labels no rows, so nothing can choose among the values of --set. Give one value, or compare them with evaluate --method ${name}+defe.`,
      );
    }
    const own = this.#settings.filter((setting) => setting.method === "tune");
    for (const setting of own) this.#unused.delete(setting);
    const { seed, positive } = this.#flags;
    const { metric, ...rest } = { seed, positive, metric: this.#flags.metric, ...optionsOf(own) };
    const candidates = Object.fromEntries(variants.map(({ choices, value }) => [choices.join(", "), value]));
    return new Tune(candidates, { ...rest, metric: METRICS[metric as string] ?? metric });
  }

  requireAllUsed(): void {
    for (const { method, name } of this.#unused) {
      const built = [...this.#built];
      // The library's own message lists the options that there are.
      if (method === undefined && built.length === 1)
        checkOptions(built[0], { [name]: undefined }, methods[built[0]].rules);
      if (method === "tune")
        throw badOption(
          `--set tune.${name} has nothing to tune. Give an option several values, as in --set mrmr.count=5,10,20.`,
        );
      throw badOption(
        method === undefined
          ? `None of ${built.join(", ")} has the option ${show(name)}. Write it as METHOD.${name} to see that method's options.`
          : `--set names the method ${show(method)}, which is not among ${built.join(", ")}. Add it to --method.`,
      );
    }
  }

  #chain(name: string, nested: boolean): Variant<Estimator>[] {
    const parts = partsOf(name);
    if (this.#flags.impute && !nested && !hasTrait(parts[0], "fills-missing")) parts.unshift("impute");
    return combine(parts.map((part) => this.#single(part, nested))).map(({ value: steps, choices }) => ({
      value: steps.length === 1 ? steps[0] : new Pipeline(steps),
      choices,
    }));
  }

  #single(method: string, nested: boolean): Variant<Estimator>[] {
    this.#built.add(method);
    const { rules } = methods[method];
    const general = this.#settings.filter(
      (setting) => setting.method === undefined && Object.hasOwn(rules, setting.name),
    );
    const settings = [...general, ...this.#settings.filter((setting) => setting.method === method)];
    for (const setting of settings) this.#unused.delete(setting);
    const { seed } = this.#flags;
    const options = Object.entries({ ...(seed !== undefined && "seed" in rules && { seed }), ...optionsOf(settings) });

    const variants = options.map(([name, written]): Variant<unknown>[] => {
      const rule = Object.hasOwn(rules, name) ? rules[name] : undefined;
      const values = valuesFor(rule, written);
      return values.flatMap((value) => {
        const own = values.length > 1 ? [`${method}.${name}=${value}`] : [];
        const isMethod = !nested && rule?.accepts(SOME_ESTIMATOR) && !rule.accepts(value);
        const found = isMethod ? this.#chain(String(value), true) : [{ value, choices: [] }];
        return found.map((variant) => ({ value: variant.value, choices: [...own, ...variant.choices] }));
      });
    });
    return combine(variants).map(({ value: values, choices }) => ({
      value: createEstimator(method, Object.fromEntries(options.map(([name], at) => [name, values[at]]))),
      choices,
    }));
  }
}

/** An option whose rule accepts this takes an estimator, which the command line gives by its name. */
const SOME_ESTIMATOR: Estimator = { fit: async () => ({}) };

/** The last setting of each name wins. */
function optionsOf(settings: readonly Setting[]): Record<string, unknown> {
  return Object.fromEntries(settings.map(({ name, value }) => [name, value]));
}

/** Every way to take one variant from each list. */
function combine<Value>(lists: readonly Variant<Value>[][]): Variant<Value[]>[] {
  const count = lists.reduce((product, list) => product * list.length, 1);
  if (count > MOST_COMBINATIONS) {
    throw badOption(
      `--set asks for ${count} combinations of values, and at most ${MOST_COMBINATIONS} are tried. Give fewer values.`,
    );
  }
  return lists.reduce<Variant<Value[]>[]>(
    (earlier, list) =>
      earlier.flatMap((head) =>
        list.map(({ value, choices }) => ({ value: [...head.value, value], choices: [...head.choices, ...choices] })),
      ),
    [{ value: [], choices: [] }],
  );
}

/** A library's advice to put a step into a Pipeline, as the flag that does so for the method `name`. */
export function inCommandTerms(advice: string, name: string): string {
  return advice.replace(
    /([Pp]ut|with) (Standardize|MRMR) (?:first |before it )?in a Pipeline/g,
    (_, verb: string, step: string) =>
      `${{ Put: "Use", put: "use" }[verb] ?? verb} --method ${step.toLowerCase()}+${name}`,
  );
}
