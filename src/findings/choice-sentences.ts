import { sum } from "../data/dense.js";
import type { Choice } from "../models/base-model.js";

/** A member that averages less than this over the splits is not named. */
const LEAST_WEIGHT = 0.045;
const MOST_SETTINGS = 3;

/** What the models of some splits chose, as sentences. There are none where nothing was chosen. */
export function summarizeChoices(splits: readonly (readonly Choice[])[]): string[] {
  const totals = (kind: Choice["kind"]): [string, number][] => {
    const found = new Map<string, number>();
    for (const { name, weight } of splits.flat().filter((choice) => choice.kind === kind)) {
      found.set(name, (found.get(name) ?? 0) + weight);
    }
    return [...found].sort(([, a], [, b]) => b - a);
  };
  const sentences: string[] = [];
  const settings = totals("setting");
  if (settings.length > 0) {
    const parts = settings
      .slice(0, MOST_SETTINGS)
      .map(([name, times]) => (splits.length > 1 ? `${name} in ${times} of ${splits.length} splits` : name));
    if (settings.length > MOST_SETTINGS) parts.push("and other settings in the rest");
    sentences.push(`Its inner folds chose ${parts.join("; ")}.`);
  }

  const members = totals("member");
  if (members.length > 0) {
    const whole = sum(members.map(([, weight]) => weight));
    const named = members.filter(([, weight], at) => at === 0 || weight / whole >= LEAST_WEIGHT);
    const parts = named.map(([name, weight]) => `${name} ${(weight / whole).toFixed(2)}`);
    const rest = sum(members.slice(named.length).map(([, weight]) => weight / whole));
    if (rest > 0) parts.push(`others ${rest.toFixed(2)}`);
    const average = splits.length > 1 ? `, on average over ${splits.length} splits` : "";
    sentences.push(`It weighted these views of the data${average}: ${parts.join("; ")}.`);
  }
  return sentences;
}
