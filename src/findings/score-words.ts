// How the terminal, the report and the playground all write a score. The report's page bundles this, so it imports no code.

import type { ErrorSummary } from "../evaluation/error-summary.js";
import type { MetricName } from "../scoring/metric.js";

/** A share as "93.1%". */
export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** A measurement to three digits, or to all of those before the point. */
export function measurement(value: number): string {
  return Math.abs(value) >= 999.5 && Math.abs(value) < 1e15 ? value.toFixed(0) : value.toPrecision(3);
}

export function scoreText(metric: MetricName, score: number): string {
  if (metric === "r2") return score.toFixed(3);
  return metric === "rmse" || metric === "mae" ? measurement(score) : percent(score);
}

/** A value of the target, to about a hundredth of a typical `error`, so that 2021.5 is not taken for 2020. */
export function valueText(value: number, error: number): string {
  const digits = 3 + Math.ceil(Math.log10(Math.abs(value) / error) || 0);
  return String(Number(value.toPrecision(Math.min(Math.max(digits, 1), 12))));
}

/** The names and values of a summary's figures. One that has no value is a dash. */
export function errorFigures({ rmse, mae, bias, r2, rpd, coverage }: ErrorSummary): [name: string, text: string][] {
  return [
    ["RMSE", measurement(rmse)],
    ["MAE", measurement(mae)],
    ["Bias", measurement(bias)],
    ["R²", r2?.toFixed(3) ?? "-"],
    ["RPD", rpd === null ? "-" : measurement(rpd)],
    ["In the 90% interval", coverage === null ? "-" : percent(coverage)],
  ];
}
