import { percent, scoreText } from "../../evaluation/score-words.js";
import { interval, pText, SIGNIFICANCE } from "../format.js";
import type { MethodReport, Report } from "../report.js";
import { element, table } from "./element.js";
import { figure, wide } from "./figure.js";
import { CURVES, methodCurvePlot } from "./plots/curves.js";
import { scorePlot } from "./plots/scores.js";
import { bullets, section } from "./section.js";

export function comparisonSection(report: Report): HTMLElement {
  const { methods, metric, splits, headline, leaks, classes } = report;
  const caution = element(
    "div",
    { className: "caution" },
    element("b", {}, `These scores may be too ${report.target ? "good" : "high"}.`),
  );
  caution.append(bullets(leaks));
  const lead = [
    ...(leaks.length > 0 ? [caution] : []),
    element("p", { className: "verdict" }, element("b", {}, headline.result), " ", headline.meaning),
  ];
  const scores = figure(
    report,
    `${metric} on held-out rows`,
    `The diamond is the score over all held-out rows, and the line its 95% interval.${splits > 1 ? " A dot is one split." : ""} ` +
      `The dashed line is the score of always answering the ${report.target ? "mean" : "commonest class"}.`,
    (width) => scorePlot(report, width),
  );
  const drawn = methods[0].curves;
  const whose =
    drawn.length === 1
      ? `For “${classes[drawn[0].actual]}”, ${new Set(report.classSizes).size > 1 ? "the rarer class" : "against the other class"}.`
      : "The mean over classes, each against the rest.";
  const curves = (drawn.length === 0 ? [] : CURVES).map(
    (kind) =>
      figure(report, `${kind.title} by method`, `${whose} ${kind.caption}`, (width) =>
        methodCurvePlot(report, kind, width),
      ).node,
  );
  return section("Methods compared", lead, [wide(scoreTable(report)), wide(scores.node), ...curves]);
}

function scoreTable(report: Report): HTMLElement {
  const { methods, metric, metricName, unbalanced, baseline } = report;
  const permuted = methods.some(({ permutation }) => permutation !== null);
  const columns: readonly (false | readonly [string, (method: MethodReport) => string, string])[] = [
    ["Method", ({ name }) => name, `Always ${baseline.answer}`],
    [
      `${metric} (95% interval)`,
      ({ pooled }) => `${scoreText(metricName, pooled.score)} (${interval(metricName, pooled)})`,
      scoreText(metricName, baseline.score),
    ],
    unbalanced && [
      "Balanced accuracy",
      (method) => percent(Number(method.balancedAccuracy)),
      percent(1 / methods[0].rates.length),
    ],
    permuted && ["Beside shuffled labels", ({ permutation }) => (permutation ? pText(permutation.pValue) : ""), ""],
    ["Verdict", (method) => verdictOn(method, report), "the baseline"],
  ];
  const shown = columns.filter((column) => column !== false);
  const rows = methods.map((method) => shown.map(([, cell]) => cell(method)));
  const header = shown.map(([title]) => title);
  return table("Scores", header, [...rows, shown.map(([, , ofBaseline]) => ofBaseline)]);
}

function verdictOn(method: MethodReport, report: Report): string {
  const { pValue } = method;
  const [better, worse] = report.target ? ["better than", "worse than"] : ["above", "below"];
  if (method.side <= 0) return `${method.side < 0 ? worse : `not clearly ${better}`} the baseline`;
  if (method === report.methods[0]) return report.methods.length > 1 ? "best" : `${better} the baseline`;
  if (pValue === null) return "not tested against the best";
  return `${pValue < SIGNIFICANCE ? "worse than the best" : "no clear difference from the best"}, ${pText(pValue)}`;
}
