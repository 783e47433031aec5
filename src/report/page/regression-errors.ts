import type { Errors, Findings, Spectra } from "../../findings/findings.js";
import { listOf, whole } from "../../findings/format.js";
import { measurement, valueText } from "../../findings/score-words.js";
import { errorCells } from "../../findings/tables.js";
import { figure, wide } from "./figure.js";
import { agreementPlot, residualPlot } from "./plots/predictions.js";
import { bandPlot } from "./plots/spectra.js";
import { listing } from "./section.js";

/** A regressor's figures, its answers against the measurements, and its worst rows. */
export function regressionErrors(name: string, errors: Errors, report: Findings): HTMLElement[] {
  const { points, worst, rmse } = errors;
  const { tested } = report;
  const target = report.target?.name ?? "";
  const each =
    (points.length < tested.rows
      ? `A dot is one of ${whole(points.length)} of the ${whole(tested.rows)} held-out rows`
      : "A dot is a held-out row") + (tested.answers > tested.rows ? ", at the mean of its predictions." : ".");
  const [header, ...figures] = errorCells(errors);
  const rows = worst.map((row) => [
    row.name,
    ...[row.measured, row.predicted].map((value) => valueText(value, rmse)),
    measurement(row.predicted - row.measured),
  ]);
  return [
    wide(
      listing(
        `Errors of ${name}`,
        header,
        figures,
        "Over all held-out predictions, in the target's units. Bias is the mean of prediction less measurement. RPD is the " +
          "measurements' standard deviation over the RMSE. The last is the share of measurements that lay in their row's interval.",
      ),
    ),
    figure(report, `Measured against predicted, for ${name}`, `${each} On the line, the two agree.`, (width) =>
      agreementPlot(points, target, width),
    ).node,
    figure(
      report,
      `Residuals of ${name}`,
      `${each} The dashed lines are two RMSEs each way. A curve or a funnel shows that the errors depend on the level.`,
      (width) => residualPlot(points, rmse, target, width),
    ).node,
    wide(
      listing(
        `Worst rows of ${name}`,
        ["Row", "Measured", "Predicted", "Error"],
        rows,
        "Check these rows, and their reference values, first.",
      ),
    ),
  ];
}

/** The bands that count, over the mean row. */
export function bandFigure(report: Findings, spectra: Spectra): HTMLElement {
  const caption =
    `Shaded are ${listOf(report.bands.map(({ name }) => name))}: the runs of columns on which ridge regression is most likely, as BandSelection ` +
    "finds them from all the rows that may be learned from. Neighbouring bands often tell the same, so others may serve as well.";
  return wide(
    figure(report, "The bands that count", caption, (width) =>
      bandPlot(report.bands, spectra, report.classSizes, width),
    ).node,
  );
}
