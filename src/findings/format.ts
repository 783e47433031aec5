import type { Pooled } from "../evaluation/pooled.js";
import type { MetricName } from "../scoring/metric.js";
import { scoreText } from "./score-words.js";

export const SIGNIFICANCE = 0.05;
/** The misclassified images that are shown until a pair of classes is chosen. */
export const MOST_MISTAKES = 12;

export function whole(count: number): string {
  return count.toLocaleString("en");
}

/** "1 row", "1,200 rows". */
export function quantity(count: number, one: string, many: string = `${one}s`): string {
  return `${whole(count)} ${count === 1 ? one : many}`;
}

export function interval(metric: MetricName, { low, high }: Pooled): string {
  return `${scoreText(metric, low).replace("%", "")} to ${scoreText(metric, high)}`;
}

/** "p = 0.012" or "p < 0.001", never broken across lines. */
export function pText(pValue: number): string {
  return pValue < 0.001 ? "p\u00a0<\u00a00.001" : `p\u00a0=\u00a0${pValue.toFixed(3)}`;
}

/** "a, b and c", or with "disjunction", "a, b or c". */
export function listOf(items: readonly string[], type: Intl.ListFormatType = "conjunction"): string {
  return new Intl.ListFormat("en-GB", { type }).format(items);
}

/** A metric's name inside a sentence: "balanced accuracy", but "ROC AUC". */
export function inSentence(name: string): string {
  return name.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase());
}
