import { counted } from "../../core/errors.js";
import type { Basis, FeatureMap, Search, Slicing } from "../report.js";
import { element } from "./element.js";
import { figure } from "./figure.js";
import { percent, whole } from "./format.js";
import { fitnessPlot } from "./plots/fitness.js";
import { mapPlot } from "./plots/map.js";
import { picturePlot } from "./plots/pictures.js";
import { slicePlot } from "./plots/slices.js";
import { classPicker, section } from "./section.js";

export function mapSection(map: FeatureMap, classes: readonly string[]): HTMLElement {
  const { heldOut, accuracy, points } = map;
  const drawn = points.length < heldOut ? `${whole(points.length)} of its ${whole(heldOut)}` : `its ${whole(heldOut)}`;
  let highlighted: number | null = null;
  const { node, redraw } = figure(
    "Held-out rows on two features",
    `DEFE found two features from the first split's training rows. Drawn are ${drawn} held-out rows, which played no ` +
      `part in that. The map alone classifies ${percent(accuracy)} of them rightly.` +
      (classes.length === 2
        ? " Two classes differ along Feature 1 only; Feature 2 shows the main spread of the rows."
        : ""),
    (width) => mapPlot(map, classes, highlighted, width),
  );
  node.className = "wide";
  const highlight = classPicker(classes, (choice) => {
    highlighted = choice;
    redraw();
  });
  return section("Map", classes.length > 2 ? [highlight] : [], [node]);
}

export function searchSection(searches: readonly Search[]): HTMLElement {
  const figures = searches.map((search) => {
    const caption = search.runs.length > 1 ? `A line for each of ${search.runs.length} members.` : "";
    return figure(`Fitness of ${search.name}`, caption, (width) => fitnessPlot(search, width)).node;
  });
  const lead =
    "The searches on the first split's training rows. Each has its own measure, so compare shapes, not values.";
  return section("Fitness by generation", [element("p", {}, lead)], figures);
}

export function sliceSection(slicings: readonly Slicing[]): HTMLElement {
  const figures = slicings.flatMap((slicing) => {
    const caption =
      "Fitted on the first split. φ is high where columns tell much of the class and little of each other.";
    const lists = slicing.slices.map(({ columns }, index) => {
      const title = element("b", {}, `Slice ${index + 1}`);
      const summary = element("summary", {}, title, `, ${counted(columns.length, "column")}: `);
      summary.append(element("span", {}, columns.slice(0, 20).join(", ")));
      return element("details", {}, summary, element("p", { tabIndex: 0 }, columns.join(", ")));
    });
    const tiles = slicing.masks?.map((picture, index) => ({ picture, lines: [`Slice ${index + 1}`] }));
    const masks =
      tiles &&
      figure(`Pixels of ${slicing.name}`, "White pixels are in the slice.", (width) => picturePlot(tiles, width)).node;
    masks?.classList.add("wide");
    return [
      figure(`Slices of ${slicing.name}`, caption, (width) => slicePlot(slicing, width)).node,
      element("div", { className: "slices" }, element("h3", {}, "Their columns"), ...lists),
      ...(masks ? [masks] : []),
    ];
  });
  return section("Slices", [], figures);
}

export function basisSection(bases: readonly Basis[]): HTMLElement {
  const figures = bases.map(({ name, total, pictures }) => {
    const tiles = pictures.map((picture, index) => ({ picture, lines: [`Feature ${index + 1}`] }));
    const caption = tiles.length < total ? `The first ${tiles.length} of ${whole(total)} features.` : "";
    const { node } = figure(`Basis of ${name}`, caption, (width) => picturePlot(tiles, width));
    node.className = "wide";
    return node;
  });
  const lead =
    "Each feature's weight on each pixel, fitted on the first split. Mid-grey is zero; light and dark are opposite signs.";
  return section("What the features look for", [element("p", {}, lead)], figures);
}
