import { InvalidArgumentError } from "commander";
import type { Rule } from "../data/options.js";

/** One `--set`: for one method, or for each that has the option. */
export interface Setting {
  readonly method?: string;
  readonly name: string;
  /** An array where several were written with commas between. */
  readonly value: unknown;
}

export function addSetting(text: string, earlier: readonly Setting[] = []): Setting[] {
  const [, method, name, written] = /^(?:([\w-]+)\.)?([\w-]+)=(.+)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Write option=value or method.option=value.");
  const items = written.split(",").map((item) => item.trim());
  if (items.includes("")) throw new InvalidArgumentError("Write one value, or several with commas between.");
  if (/^\d+,0\d+$/.test(written)) {
    throw new InvalidArgumentError("Commas part the values to try. Write a fraction with a point, such as 0.05.");
  }
  const values = items.map(parseValue);
  const camelCase = name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  return [
    ...earlier,
    { method: method?.toLowerCase(), name: camelCase, value: values.length > 1 ? values : values[0] },
  ];
}

/** The values to try for an option. An option that takes a list, such as `cells`, gets the whole list as one value. */
export function valuesFor(rule: Rule | undefined, value: unknown): unknown[] {
  const list = Array.isArray(value) ? value : [value];
  if (rule?.accepts(value)) return [value];
  return rule?.accepts(list) ? [list] : [...new Set(list)];
}

function parseValue(written: string): unknown {
  if (/^(true|false|null)$/.test(written)) return JSON.parse(written);
  return Number.isFinite(Number(written)) ? Number(written) : written;
}
