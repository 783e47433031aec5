import type { Matrix } from "ml-matrix";
import { range, sum } from "../data/dense.js";
import type { Label } from "../data/interfaces.js";
import { centred } from "../data/measured.js";
import { encodeTruth } from "../scoring/label-metrics.js";
import type { Metric, Tested } from "../scoring/metric.js";
import { isOfNumbers, type NumberMetricName } from "../scoring/metric.js";
import { predictionErrors } from "../scoring/number-metrics.js";
import { rarerOfTwo } from "../scoring/ranking-metrics.js";

/** A metric of fixed answers, each counted as often as `weights` says. NaN where it has no value for those counts. */
export type WeightedScore = (weights: Int32Array) => number;

/** Prepares a metric for a bootstrap: a named metric sorts the answers once, and then costs one pass a sample. */
export function weightedScore<L extends Label>(
  metric: Metric<L>,
  { truth, predictions, probabilities, positive }: Tested<L>,
  classes: readonly L[],
): WeightedScore {
  if (typeof metric === "function") {
    const columns = Array.from(range(classes.length));
    return (weights) => {
      const drawn: number[] = [];
      for (let at = 0; at < weights.length; at++) for (let copy = 0; copy < weights[at]; copy++) drawn.push(at);
      const pick = (labels: L[]): L[] => drawn.map((at) => labels[at]);
      const more = { probabilities: probabilities?.selection(drawn, columns) ?? null, classes };
      return metric(pick(truth), pick(predictions), more);
    };
  }
  if (isOfNumbers(metric)) return weightedError(metric, truth as number[], predictions as number[]);
  const { classes: present, classOf } = encodeTruth(truth);
  if (metric === "accuracy" || metric === "balancedAccuracy") {
    const isHit = Uint8Array.from(truth, (label, at) => Number(label === predictions[at]));
    return (weights) => {
      const [hits, counts] = [new Float64Array(present.length), new Float64Array(present.length)];
      for (let at = 0; at < weights.length; at++) {
        hits[classOf[at]] += weights[at] * isHit[at];
        counts[classOf[at]] += weights[at];
      }
      return metric === "accuracy" ? sum(hits) / sum(counts) : meanOfKnown(hits.map((count, at) => count / counts[at]));
    };
  }
  const scored = positive ?? rarerOfTwo(truth, classes);
  const areas = (scored === undefined ? present : [scored]).map((label) => {
    const isPositive = truth.map((actual) => actual === label);
    return weightedArea(metric, isPositive, (probabilities as Matrix).getColumn(classes.indexOf(label)));
  });
  return (weights) => meanOfKnown(Float64Array.from(areas, (area) => area(weights)));
}

function weightedError(
  metric: NumberMetricName,
  truth: readonly number[],
  predictions: readonly number[],
): WeightedScore {
  const [errors, y] = [predictionErrors(truth, predictions), centred(Float64Array.from(truth))];
  return (weights) => {
    let [count, loss, total, squares] = [0, 0, 0, 0];
    for (let at = 0; at < weights.length; at++) {
      count += weights[at];
      loss += weights[at] * (metric === "mae" ? Math.abs(errors[at]) : errors[at] * errors[at]);
      total += weights[at] * y[at];
      squares += weights[at] * y[at] * y[at];
    }
    if (metric === "r2") return 1 - loss / (squares - (total * total) / count);
    return metric === "mae" ? loss / count : Math.sqrt(loss / count);
  };
}

/** The area under one class's ROC or precision-recall curve. */
function weightedArea(metric: "rocAuc" | "averagePrecision", isPositive: boolean[], scores: number[]): WeightedScore {
  const order = range(scores.length).sort((a, b) => scores[b] - scores[a]);
  const positive = Uint8Array.from(order, (answer) => Number(isPositive[answer]));
  const endsTie = Uint8Array.from(order, (answer, at) => Number(scores[answer] !== scores[order[at + 1]]));
  return (weights) => {
    let [area, hits, misses, earlierHits, earlierMisses] = [0, 0, 0, 0, 0];
    for (let at = 0; at < order.length; at++) {
      if (positive[at]) hits += weights[order[at]];
      else misses += weights[order[at]];
      if (!endsTie[at]) continue;
      if (metric === "rocAuc") area += ((misses - earlierMisses) * (hits + earlierHits)) / 2;
      else if (hits > earlierHits) area += ((hits - earlierHits) * hits) / (hits + misses);
      earlierHits = hits;
      earlierMisses = misses;
    }
    return area / (metric === "rocAuc" ? hits * misses : hits);
  };
}

/** A class that a sample lacks has no score, and is left out of the mean. */
function meanOfKnown(scores: Float64Array): number {
  const known = scores.filter(Number.isFinite);
  return sum(known) / known.length;
}
