import { averagePrecision, precisionRecallCurve, rocAuc, rocCurve } from "../../scoring/ranking-metrics.js";
import type { Curves } from "../findings.js";

const STEPS = 100;
const POSITIVE = { positive: true };

/** The ROC and precision-recall curves of one score a row. `truth` must hold both true and false. */
export function curvesOf(truth: readonly boolean[], scores: readonly number[]): Omit<Curves, "actual"> {
  return {
    roc: { heights: sensitivities(truth, scores), area: rocAuc(truth, scores, POSITIVE) },
    precisionRecall: { heights: precisions(truth, scores), area: averagePrecision(truth, scores, POSITIVE) },
  };
}

/** The highest sensitivity at each false positive rate. Tied scores give a slope, as they do in the AUC. */
function sensitivities(truth: readonly boolean[], scores: readonly number[]): number[] {
  const { falsePositiveRate: x, truePositiveRate: y } = rocCurve(truth, scores, POSITIVE);
  let at = 0;
  return sample((rate) => {
    while (x[at + 1] <= rate) at++;
    return x[at] === rate ? y[at] : y[at] + ((y[at + 1] - y[at]) * (rate - x[at])) / (x[at + 1] - x[at]);
  });
}

/** The precision at which each recall is first reached: the steps whose area is the average precision. */
function precisions(truth: readonly boolean[], scores: readonly number[]): number[] {
  const { precision, recall } = precisionRecallCurve(truth, scores, POSITIVE);
  let at = recall.findLastIndex((reached) => reached > 0);
  return sample((wanted) => {
    while (recall[at] < wanted) at--;
    return precision[at];
  });
}

/** Calls `heightAt` from 0 up to 1, in order. */
function sample(heightAt: (place: number) => number): number[] {
  return Array.from({ length: STEPS + 1 }, (_, step) => Number(heightAt(step / STEPS).toFixed(4)));
}
