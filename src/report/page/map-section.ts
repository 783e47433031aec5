import type { FeatureMap, Findings } from "../../findings/findings.js";
import { quantity, whole } from "../../findings/format.js";
import { percent } from "../../findings/score-words.js";
import { table } from "./element.js";
import { figure, wide } from "./figure.js";
import { mapPlot } from "./plots/map.js";
import { classPicker, longList, section } from "./section.js";

export function mapSection(map: FeatureMap, report: Findings): HTMLElement {
  const { rows, heldOut, accuracy, points } = map;
  const { classes } = report;
  const caption = [
    points.length < rows
      ? `A sample of ${whole(points.length)} of the ${whole(rows)} rows.`
      : `All ${whole(rows)} rows.`,
    "DEFE found the two features from the first split's training rows, which are hollow and look better separated than new rows would.",
    `Judge by the filled marks: ${quantity(heldOut, "held-out row")}, of which these two features alone classify ${percent(accuracy)} rightly.`,
    classes.length === 2 && "Two classes differ along Feature 1 only; Feature 2 shows the main spread of the rows.",
  ];
  let highlighted: number | null = null;
  const { node, redraw } = figure(report, "Rows on two features", caption.filter(Boolean).join(" "), (width, saved) =>
    mapPlot(map, classes, { highlighted, width, saved }),
  );
  node.append(longList(`The map, as a table of ${whole(points.length)}`, () => pointTable(map, classes)));
  const highlight = classPicker(classes, (choice) => {
    highlighted = choice;
    redraw();
  });
  return section("Map", classes.length > 2 ? [highlight] : [], [wide(node)]);
}

function pointTable({ points }: FeatureMap, classes: readonly string[]): HTMLElement {
  const rows = points
    .toSorted((a, b) => a.actual - b.actual || a.x - b.x)
    .map(({ name, actual, heldOut, x, y }) => [
      name,
      classes[actual],
      heldOut ? "yes" : "no",
      x.toFixed(2),
      y.toFixed(2),
    ]);
  return table("The map", ["Row", "Class", "Held out", "Feature 1", "Feature 2"], rows);
}
