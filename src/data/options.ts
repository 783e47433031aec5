import { EvofeatError, show } from "./errors.js";

/** What one option accepts. `expected` completes the sentence "Use …". */
export interface Rule {
  readonly expected: string;
  accepts(value: unknown): boolean;
}

export type Rules<Options> = { readonly [Name in keyof Options]-?: Rule };

export function oneOf(...choices: readonly (string | boolean | null)[]): Rule {
  return { expected: choices.map(show).join(" or "), accepts: (value) => choices.some((choice) => choice === value) };
}

export function integer(least: number, most: number = Number.MAX_SAFE_INTEGER): Rule {
  return {
    expected: `a whole number ${most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`}`,
    accepts: (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most,
  };
}

export function between(least: number, most: number): Rule {
  return {
    expected: `a number from ${least} to ${most}`,
    accepts: (value) => typeof value === "number" && value >= least && value <= most,
  };
}

export function either(...rules: readonly Rule[]): Rule {
  return {
    expected: rules.map((rule) => rule.expected).join(" or "),
    accepts: (value) => rules.some((rule) => rule.accepts(value)),
  };
}

export function autoOr(rule: Rule): Rule {
  return either(oneOf("auto"), rule);
}

export const flag: Rule = { expected: "true or false", accepts: (value) => typeof value === "boolean" };
export const callable: Rule = { expected: "a function", accepts: (value) => typeof value === "function" };
export const seed: Rule = { expected: "a whole number", accepts: Number.isSafeInteger };
export const pictureSize: Rule = {
  expected: "{ width, height } in whole pixels, and perhaps channels, 1 or 3",
  accepts: (value) =>
    [Object(value).width, Object(value).height].every(integer(1).accepts) &&
    [undefined, 1, 3].includes(Object(value).channels),
};
export const anything: Rule = { expected: "any value", accepts: () => true };
export const estimator: Rule = {
  expected: "an estimator, such as new NaiveBayes()",
  accepts: (value) => typeof (value as { fit?: unknown } | null)?.fit === "function",
};

/** The options that the caller named, checked. One set to `undefined` counts as not named. */
export function checkOptions<Options extends object>(
  owner: string,
  given: Options | undefined,
  rules: Rules<Options>,
): Partial<Options> {
  if (given === undefined) return {};
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new EvofeatError("INVALID_OPTION", `The options of ${owner} are ${show(given)}. Pass an object.`);
  }
  const named = Object.entries(given).filter(([name, value]) => {
    if (!Object.hasOwn(rules, name)) {
      const known = Object.keys(rules);
      const advice = known.length > 0 ? `Its options are ${known.join(", ")}.` : "It takes none.";
      throw new EvofeatError("INVALID_OPTION", `${owner} has no option ${show(name)}. ${advice}`, { option: name });
    }
    const rule = rules[name as keyof Options];
    if (value !== undefined && !rule.accepts(value)) {
      throw new EvofeatError(
        "INVALID_OPTION",
        `The option ${name} of ${owner} is ${show(value)}. Use ${rule.expected}.`,
        { option: name },
      );
    }
    return value !== undefined;
  });
  return Object.fromEntries(named) as Partial<Options>;
}

/** The number that the caller named, or null where the fit is to decide. */
export function namedNumber(value: "auto" | number): number | null {
  return value === "auto" ? null : value;
}

/** Options as a model records them. */
export type Resolved<Settings> = {
  [Name in keyof Settings]: Name extends "fitness" ? "custom" | null : Exclude<Settings[Name], "auto">;
};

/** Whether a method with these options is to follow its paper, with none of the safeguards that others get. */
export function isAsPublished(options: object): boolean {
  return "preset" in options && options.preset === "paper";
}
