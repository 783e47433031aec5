import type { Findings, SeriesReport } from "../../findings/findings.js";
import { whole } from "../../findings/format.js";
import { element } from "./element.js";
import { figure, wide } from "./figure.js";
import { seriesPlot } from "./plots/spectra.js";
import { classPicker, section } from "./section.js";

/** A plot for each channel. */
export function seriesSection({ channelCount, axis, channels }: SeriesReport, report: Findings): HTMLElement {
  const { classes, target } = report;
  const drawn = channels[0].map(({ actual }) => classes[actual]);
  let highlighted: number | null = null;
  const figures = channels.map((lines, channel) =>
    figure(
      report,
      channelCount > 1 ? `Channel ${channel + 1}` : "The series",
      "A thick line is a mean, and a thin one a single row.",
      (width) => seriesPlot(axis, lines, classes, highlighted, width),
    ),
  );
  const highlight = classPicker(drawn, (choice) => {
    highlighted = choice;
    for (const { redraw } of figures) redraw();
  });
  const lead = [
    `The rows that may be learned from, by ${target ? "thirds of the target" : "class"}.`,
    channels.length < channelCount && `These are the first ${channels.length} of ${whole(channelCount)} channels.`,
    drawn.length < classes.length && `They show ${drawn.length} of the ${whole(classes.length)} classes.`,
  ];
  const nodes = figures.map(({ node }) => (figures.length === 1 ? wide(node) : node));
  return section("What the series look like", [element("p", {}, lead.filter(Boolean).join(" ")), highlight], nodes);
}
