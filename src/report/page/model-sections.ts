import type { Findings, Slicing } from "../../findings/findings.js";
import { quantity, whole } from "../../findings/format.js";
import { element } from "./element.js";
import { figure, wide } from "./figure.js";
import { fitnessPlot } from "./plots/fitness.js";
import { picturePlot } from "./plots/pictures.js";
import { slicePlot } from "./plots/slices.js";
import { foldedSection, longList } from "./section.js";

const MOST_COLUMNS_LISTED = 12;

export function searchSection(report: Findings): HTMLElement {
  const figures = report.searches.map((search) => {
    const caption = search.runs.length > 1 ? `A line for each of ${search.runs.length} members.` : "";
    return figure(report, `Fitness of ${search.name}`, caption, (width) => fitnessPlot(search, width)).node;
  });
  const lead =
    "The searches on the first split's training rows. Each has its own measure, so compare shapes, not values.";
  return foldedSection("Fitness by generation", lead, figures);
}

export function sliceSection(report: Findings): HTMLElement {
  const figures = report.slicings.flatMap((slicing) => {
    const { name, slices, masks } = slicing;
    const caption = "φ is high where columns tell much of the class and little of each other.";
    const parts = [
      figure(report, `Slices of ${name}`, caption, (width) => slicePlot(slicing, width)).node,
      element("div", { className: "slices" }, element("h3", {}, "Their columns"), ...slices.flatMap(columnList)),
    ];
    if (masks === null) return parts;
    const tiles = masks.map((picture, index) => ({ picture, lines: [`Slice ${index + 1}`] }));
    const draw = (width: number): SVGSVGElement => picturePlot(tiles, width);
    return [...parts, wide(figure(report, `Pixels of ${name}`, "White pixels are in the slice.", draw).node)];
  });
  return foldedSection("Slices", "Fitted on the first split's training rows.", figures);
}

function columnList({ columns }: Slicing["slices"][number], index: number): HTMLElement[] {
  const [first, rest] = [columns.slice(0, MOST_COLUMNS_LISTED), columns.slice(MOST_COLUMNS_LISTED)];
  const title = element("b", {}, `Slice ${index + 1}`);
  const line = element("p", {}, title, `, ${quantity(columns.length, "column")}: ${first.join(", ")}`);
  const more = (): Node => element("p", { tabIndex: 0 }, rest.join(", "));
  return rest.length === 0 ? [line] : [line, longList(`and ${whole(rest.length)} more`, more)];
}

export function basisSection(report: Findings): HTMLElement {
  const figures = report.bases.map(({ name, total, pictures }) => {
    const tiles = pictures.map((picture, index) => ({ picture, lines: [`Feature ${index + 1}`] }));
    const some = tiles.length < total ? `The first ${tiles.length} of ${whole(total)} features. ` : "";
    const caption = `${some}Mid-grey is zero; light and dark are opposite signs.`;
    return wide(figure(report, `Features of ${name}`, caption, (width) => picturePlot(tiles, width)).node);
  });
  const lead =
    "Each feature's change for one standard deviation of each pixel, the model's scaling included, fitted on the first split.";
  return foldedSection("What the features look for", lead, figures);
}
