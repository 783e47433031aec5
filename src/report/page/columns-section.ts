import type { Findings, Picture, Ranking, Spectra } from "../../findings/findings.js";
import { quantity } from "../../findings/format.js";
import { rankingCells } from "../../findings/tables.js";
import { element, table } from "./element.js";
import { figure, wide } from "./figure.js";
import { heatMapPlot } from "./plots/heat-map.js";
import { picturePlot } from "./plots/pictures.js";
import { meansPlot, profilePlot } from "./plots/spectra.js";
import { bandFigure } from "./regression-errors.js";
import { bullets, fold, grid, section } from "./section.js";

/** Which columns matter: by name in a table, along the axis for spectra, and as a picture for pictures. */
export function columnsSection(report: Findings): HTMLElement {
  const { rankings, choices, spectra } = report;
  const lead = choices.length > 0 ? [bullets(choices)] : [];
  if (rankings.some(({ picture }) => picture !== null)) return section("Which pixels matter", lead, [pixels(report)]);
  // Further rankings are folded, since they mostly repeat the first.
  const parts = rankings.map((ranking, place) =>
    fold(
      element("h3", {}, titleOf(ranking)),
      [element("p", {}, ranking.introduction), grid(partsOf(ranking, report))],
      ranking.isPanel || place === 0,
    ),
  );
  const means = spectra?.means.length ? [meanSpectra(spectra, report)] : [];
  const bands = spectra && report.bands.length > 0 ? [grid([bandFigure(report, spectra)])] : [];
  return section("Which columns matter", [...lead, ...bands, ...parts], means);
}

function titleOf({ isPanel, method }: Ranking): string {
  return `${isPanel ? "Panel" : "Importance"} of ${method}`;
}

function partsOf(ranking: Ranking, report: Findings): HTMLElement[] {
  const { profile, heatMap, columns, isPanel, favours } = ranking;
  const { spectra, classes } = report;
  const parts = [wide(rankingTable(ranking))];
  if (heatMap !== null) {
    const names = columns.slice(0, heatMap.picture.height).map(({ name }) => name);
    const rows = heatMap.picture.width < heatMap.total ? `${heatMap.picture.width} of the ` : "the ";
    const caption =
      `${names.length < ranking.total ? `The first ${names.length} columns` : "The columns"}, across ${rows}${quantity(heatMap.total, "row")} sorted by ${report.target ? "thirds of the target" : "class"}. ` +
      "Colour is a value's rank in its column. The columns were chosen on these same rows, so some contrast is to be expected even from noise.";
    const title = `Heat map: ${titleOf(ranking)}`;
    parts.push(wide(figure(report, title, caption, (width) => heatMapPlot(heatMap, names, classes, width)).node));
  }
  if (profile !== null && spectra !== null) {
    const caption = isPanel
      ? "A line marks each column of the panel."
      : `Each column's weight.${favours === null ? "" : ` Above zero favours “${classes[favours]}”.`}`;
    parts.unshift(
      wide(
        figure(report, `Along the axis: ${titleOf(ranking)}`, caption, (width) =>
          profilePlot(profile, isPanel, spectra, width),
        ).node,
      ),
    );
  }
  return parts;
}

function rankingTable(ranking: Ranking): HTMLElement {
  const { isPanel, stability, caption } = ranking;
  const [header, ...rows] = rankingCells(ranking);
  const chosen = isPanel ? "picked it too" : `put it among the first ${stability?.first}`;
  const stable = stability
    ? ` Stability is how many of ${stability.splits} splits ${chosen}, from their training rows alone.`
    : "";
  return element(
    "div",
    { className: "listing ranking" },
    table(titleOf(ranking), header, rows),
    element("p", { className: "caption" }, caption + stable),
  );
}

function meanSpectra(spectra: Spectra, report: Findings): HTMLElement {
  const caption = "As the values were read, to set beside the weights.";
  return wide(
    figure(report, `Mean row of each ${report.target ? "third of the target" : "class"}`, caption, (width) =>
      meansPlot(spectra, report.classes, width),
    ).node,
  );
}

function pixels(report: Findings): HTMLElement {
  const { rankings, classes } = report;
  const tiles = rankings.map((ranking) => ({ picture: ranking.picture as Picture, lines: [titleOf(ranking)] }));
  const favours = rankings.find((ranking) => ranking.favours !== null)?.favours ?? null;
  const shades = report.target
    ? "light for a higher prediction and dark for a lower"
    : favours === null
      ? "brighter for more"
      : `light for “${classes[favours]}” and dark against it`;
  const caption = [
    `Each pixel's effect on the answer, ${shades}.`,
    rankings.some(({ isExact }) => !isExact) && "A model that is not linear is judged by patches.",
    rankings.length > 1 && "The first method was fitted on all the training rows, and the others on the first split's.",
  ];
  return wide(
    figure(report, "Weight of each pixel", caption.filter(Boolean).join(" "), (width) => picturePlot(tiles, width, 160))
      .node,
  );
}
