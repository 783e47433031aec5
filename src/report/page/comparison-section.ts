import type { Findings } from "../../findings/findings.js";
import { scoreText } from "../../findings/score-words.js";
import { scoreCaption, scoreCells } from "../../findings/tables.js";
import { element, table } from "./element.js";
import { figure, wide } from "./figure.js";
import { CURVES, methodCurvePlot } from "./plots/curves.js";
import { scorePlot } from "./plots/scores.js";
import { bullets, section } from "./section.js";

export function comparisonSection(report: Findings): HTMLElement {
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

function scoreTable(report: Findings): HTMLElement {
  const [header, ...rows] = scoreCells(report);
  const { baseline, metricName, remarks } = report;
  const ofBaseline = header.map(
    (_, at) => [`Always ${baseline.answer}`, scoreText(metricName, baseline.score)][at] ?? "",
  );
  return element(
    "div",
    { className: "listing" },
    table("Scores", header, [...rows, ofBaseline]),
    element("p", { className: "caption" }, [...remarks, ...scoreCaption(report)].join(" ")),
  );
}
