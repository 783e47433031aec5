import { type Command, InvalidArgumentError } from "commander";
import { show } from "../core/errors.js";
import type { Estimator } from "../core/interfaces.js";
import type { BaseModel } from "../core/model.js";
import { badOption } from "../io/refusals.js";
import { Pipeline } from "../preprocess/pipeline.js";
import { createEstimator, methods } from "../registry.js";
import { wholeNumber } from "./flags.js";

/** One `--set`: for one method, or for each that has the option. */
interface Setting {
  readonly method?: string;
  readonly name: string;
  readonly value: unknown;
}

export interface MethodFlags {
  set?: Setting[];
  seed?: number;
  impute?: boolean;
}

const NAMES = Object.keys(methods).filter((name) => name !== "pipeline");

export const METHODS_HELP = `\nMethods (join with + for a pipeline):\n${NAMES.join(", ")
  .replace(/(.{1,76})(?: |$)/g, "  $1\n")
  .trimEnd()}`;

export function withMethodFlags(command: Command): Command {
  return command
    .option(
      "--set <option=value>",
      "a method's option, such as generations=50 or mrmr.count=20; repeatable",
      addSetting,
    )
    .option("--seed <number>", "for the splits and the searches", wholeNumber(0));
}

/** An estimator for each name, such as "befe" or "mrmr+svm". A setting that none of them takes is an error. */
export function buildEstimators(names: readonly string[], flags: MethodFlags): Record<string, Estimator<BaseModel>> {
  const { set: settings = [], seed, impute } = flags;
  const unused = new Set(settings);
  const built = new Set<string>();

  const single = (method: string, nested: boolean): Estimator => {
    if (!NAMES.includes(method)) throw badOption(`There is no method ${show(method)}. Use one of ${NAMES.join(", ")}.`);
    built.add(method);
    const options = new Map<string, unknown>(seed !== undefined && takes(method, "seed") ? [["seed", seed]] : []);
    const general = settings.filter((setting) => setting.method === undefined && takes(method, setting.name));
    for (const setting of [...general, ...settings.filter((own) => own.method === method)]) {
      unused.delete(setting);
      const { name, value } = setting;
      options.set(name, name === "classifier" && !nested ? chain(String(value), true) : value);
    }
    return createEstimator(method, Object.fromEntries(options));
  };
  const chain = (name: string, nested: boolean): Estimator => {
    const parts = name.split("+").map((part) => part.trim().toLowerCase());
    const steps = parts.map((part) => single(part, nested));
    if (impute && !nested && parts[0] !== "impute") steps.unshift(single("impute", true));
    return steps.length === 1 ? steps[0] : new Pipeline(steps);
  };

  const estimators = Object.fromEntries(names.map((name) => [name, chain(name, false) as Estimator<BaseModel>]));
  for (const { method, name } of unused) {
    // The library's own message lists the options that there are.
    if (method === undefined && built.size === 1) createEstimator([...built][0], { [name]: undefined });
    const chosen = [...built].join(", ");
    throw badOption(
      method === undefined
        ? `None of ${chosen} has the option ${show(name)}. Write it as METHOD.${name} to see that method's options.`
        : `--set names the method ${show(method)}, which is not among ${chosen}. Add it to --method.`,
    );
  }
  return estimators;
}

/** Estimators refuse an option that they do not know even where it is undefined. */
function takes(method: string, name: string): boolean {
  try {
    createEstimator(method, { [name]: undefined });
    return true;
  } catch (error) {
    return !(error as Error).message.includes(`has no option ${show(name)}`);
  }
}

function addSetting(text: string, earlier: readonly Setting[] = []): Setting[] {
  const [, method, name, written] = /^(?:([\w-]+)\.)?([\w-]+)=(.+)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Write option=value or method.option=value.");
  const camelCase = name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  const isLiteral = /^(true|false|null)$/.test(written);
  const value = isLiteral ? JSON.parse(written) : Number.isFinite(Number(written)) ? Number(written) : written;
  return [...earlier, { method: method?.toLowerCase(), name: camelCase, value }];
}
