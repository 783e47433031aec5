import type { Headline, Scores } from "./findings.js";
import { inSentence, interval, listOf, pText, quantity, SIGNIFICANCE, whole } from "./format.js";
import { percent, scoreText } from "./score-words.js";

/** Below this, a class's sensitivity belongs in the headline. */
const POOR_SENSITIVITY = 0.5;

/** The best score beside its baseline. No method is called a winner unless its whole interval is better than that. */
export function headlineOf(scores: Scores): Headline {
  const { methods, metric, metricName, baseline } = scores;
  const [best] = methods;
  const isAbove = best.side > 0;
  const firsts = methods.filter(({ isFirst }) => isFirst).map(({ name }) => name);
  const place =
    firsts.length > 1
      ? `${listOf(firsts)} tie for first`
      : `${best.name} ${methods.length > 1 ? "ranks first" : "beats the baseline"}`;
  const opening = isAbove
    ? place
    : `${methods.length > 1 ? `No method is a winner. The first, ${best.name},` : best.name} is not shown to beat the baseline`;
  const result =
    `${opening}: ${inSentence(metric)} ${scoreText(metricName, best.pooled.score)} on held-out rows ` +
    `(95% interval ${interval(metricName, best.pooled)}), where always answering ${baseline.answer} scores ${scoreText(metricName, baseline.score)}.`;
  const meaning = [
    isAbove && methods.length > firsts.length && lead(scores),
    best.permutation && `Against shuffled labels, ${pText(best.permutation.pValue)}.`,
    scores.target === null && weakestClass(scores),
    scores.unbalanced && byBalancedAccuracy(scores),
  ];
  return { result, meaning: meaning.filter(Boolean).join(" ") };
}

function lead({ methods, splits }: Scores): string {
  const [[best], others] = [methods, methods.filter(({ isFirst }) => !isFirst)];
  if (splits === 1) return "One split cannot show whether its lead over the other methods is more than chance.";
  const close = others.filter(({ pValue }) => pValue === null || pValue >= SIGNIFICANCE).map(({ name }) => name);
  return close.length === 0
    ? "Its lead over the other methods is significant at the 5% level."
    : `These splits do not tell ${best.name} apart from ${listOf(close, "disjunction")}.`;
}

function weakestClass({ methods: [best], classes }: Scores): string | null {
  const { actual, rows, answers, found, sensitivity } = best.rates.reduce((a, b) =>
    b.sensitivity < a.sensitivity ? b : a,
  );
  if (sensitivity >= POOR_SENSITIVITY) return null;
  const count =
    answers === rows || found === 0
      ? `${whole(found)} of the ${quantity(rows, "row")}`
      : `${percent(sensitivity)} of the ${quantity(rows, "row")}`;
  return `${best.name} finds ${count} of “${classes[actual]}”.`;
}

function byBalancedAccuracy({ methods }: Scores): string {
  const { name, balancedAccuracy, rates } = methods.reduce((a, b) =>
    Number(b.balancedAccuracy) > Number(a.balancedAccuracy) ? b : a,
  );
  return (
    "With classes this unequal, balanced accuracy says more: " +
    `${percent(Number(balancedAccuracy))} for ${name}${methods.length > 1 ? ", the highest" : ""}, where chance is ${percent(1 / rates.length)}.`
  );
}
