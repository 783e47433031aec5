import type { MethodReport, Report } from "../report.js";
import { element, table } from "./element.js";
import { figure } from "./figure.js";
import { percent } from "./format.js";
import { methodCurvePlot } from "./plots/curves.js";
import { scorePlot } from "./plots/scores.js";
import { section } from "./section.js";

const SIGNIFICANCE = 0.05;

export function comparisonSection(report: Report): HTMLElement {
  const { methods, metric, splits } = report;
  const rows = methods.map((method, place) => [
    method.name,
    splits > 1 ? `${percent(method.mean)}\u00a0±\u00a0${(100 * method.deviation).toFixed(1)}` : percent(method.mean),
    place === 0 ? "best" : against(method),
  ]);
  const scores = figure(
    `${metric} on held-out rows`,
    "A dot is one split. The diamond is the mean, and the line one standard deviation either side.",
    (width) => scorePlot(report, width),
  );
  const curves = figure(
    "Precision and recall by method",
    "The mean over classes, each against the rest. Mean average precision is in brackets.",
    (width) => methodCurvePlot(report, width),
  );
  const left = element(
    "div",
    { className: "stack" },
    table("Scores", ["Method", metric, "Beside the best"], rows),
    scores.node,
  );
  return section("Methods compared", [element("p", { className: "verdict" }, verdict(report))], [left, curves.node]);
}

function against({ pValue }: MethodReport): string {
  if (pValue === null) return "not tested";
  const p = pValue < 0.001 ? "p\u00a0<\u00a00.001" : `p\u00a0=\u00a0${pValue.toFixed(3)}`;
  return `${pValue < SIGNIFICANCE ? "worse" : "no clear difference"}, ${p}`;
}

function verdict({ methods: [best, ...others], splits }: Report): string {
  if (others.length === 0) return `${best.name} scored ${percent(best.mean)} on rows that it had not seen.`;
  const lead = `${best.name} scored ${others[0].mean === best.mean ? "joint " : ""}highest, at ${percent(best.mean)}.`;
  if (splits === 1) return `${lead} One split cannot show whether that is more than chance.`;
  const close = others.filter(({ pValue }) => pValue === null || pValue >= SIGNIFICANCE).map(({ name }) => name);
  return close.length === 0
    ? `${lead} Its lead is significant at the 5% level.`
    : `${lead} These splits do not tell it apart from ${new Intl.ListFormat("en", { type: "disjunction" }).format(close)}.`;
}
