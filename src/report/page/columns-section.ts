import { listOf, quantity, SIGNIFICANCE, whole } from "../format.js";
import type { Picture, Ranking, Report, Spectra } from "../report.js";
import { element, table } from "./element.js";
import { figure, wide } from "./figure.js";
import { heatMapPlot } from "./plots/heat-map.js";
import { picturePlot } from "./plots/pictures.js";
import { meansPlot, profilePlot } from "./plots/spectra.js";
import { bandFigure } from "./regression-errors.js";
import { bullets, fold, grid, section } from "./section.js";

const NOT_THE_MODEL = "They describe the data, and are not the weights of a model.";

/** Which columns matter: by name in a table, along the axis for spectra, and as a picture for pictures. */
export function columnsSection(report: Report): HTMLElement {
  const { rankings, choices, spectra } = report;
  const lead = choices.length > 0 ? [bullets(choices)] : [];
  if (rankings.some(({ picture }) => picture !== null)) return section("Which pixels matter", lead, [pixels(report)]);
  const parts = rankings.map((ranking, place) =>
    fold(
      element("h3", {}, titleOf(ranking)),
      [element("p", {}, introduce(ranking, report), doubt(ranking)), grid(partsOf(ranking, report))],
      // Further importances are folded, since they mostly repeat the first.
      ranking.kind === "panel" || place === 0 || ranking === rankings.find(({ kind }) => kind === "importance"),
    ),
  );
  const means = spectra?.means.length ? [meanSpectra(spectra, report)] : [];
  const bands = spectra && report.bands.length > 0 ? [grid([bandFigure(report, spectra)])] : [];
  return section("Which columns matter", [...lead, ...bands, ...parts], means);
}

function titleOf({ kind, methods }: Ranking): string {
  if (kind === "single") return `Single columns, for ${listOf(methods)}`;
  return `${kind === "panel" ? "Panel" : "Importance"} of ${methods[0]}`;
}

function introduce({ kind, methods, total, columns }: Ranking, { target }: Report): string {
  const some = columns.length < total ? `the first ${columns.length} of ` : "";
  if (kind === "panel") {
    return `These are ${some}the ${quantity(total, "column")} that ${methods[0]} picks when it is given all the rows that it may learn from, in the order picked.`;
  }
  const which = `These are ${some}${quantity(total, "column")}`;
  if (kind === "importance") {
    return `${which}, by their effect on the answer of ${methods[0]} for one standard deviation of the column, its own scaling included.`;
  }
  const have = methods.length > 1 ? "have" : "has";
  return `${listOf(methods)} ${have} no weight for each column. ${which}, by ${target ? "the correlation with the target" : "an F-test"} of one single column at a time. ${NOT_THE_MODEL}`;
}

function doubt({ columns }: Ranking): string {
  if (columns.some(({ q }) => q < SIGNIFICANCE)) return "";
  return " Taken alone, none of them is significant, so this list may be chance.";
}

function partsOf(ranking: Ranking, report: Report): HTMLElement[] {
  const { profile, heatMap, columns, kind, favours } = ranking;
  const { spectra, classes } = report;
  const parts = [wide(rankingTable(ranking, report))];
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
    const captions = {
      panel: "A line marks each column of the panel.",
      importance: `Each column's effect for one standard deviation.${favours === null ? "" : ` Above zero favours “${classes[favours]}”.`}`,
      single: `The ${report.target ? "size of the correlation" : "F"} of each single column. ${NOT_THE_MODEL}`,
    };
    const { node } = figure(report, `Along the axis: ${titleOf(ranking)}`, captions[kind], (width) =>
      profilePlot(profile, kind, weightTitle(ranking, report), spectra, width),
    );
    parts.unshift(wide(node));
  }
  return parts;
}

function weightTitle({ kind }: Ranking, { target }: Report): string {
  return kind !== "single" ? "Weight" : target ? "Size of r" : "F";
}

function rankingTable(ranking: Ranking, report: Report): HTMLElement {
  const { classes, target } = report;
  const { kind, columns, stability, favours, preparation } = ranking;
  const weighed = kind === "panel" || (target && kind === "single") ? [] : [weightTitle(ranking, report)];
  const header = [
    "Column",
    ...weighed,
    ...(target ? ["r"] : ["Highest in", "AUC"]),
    "q",
    ...(stability ? ["Stability"] : []),
  ];
  const rows = columns.map(({ name, weight, alone, q, times }) => [
    name,
    ...(weight === null || weighed.length === 0 ? [] : [brief(weight)]),
    ...("auc" in alone
      ? [classes[alone.highest], alone.auc.toFixed(2)]
      : [alone.correlation.toFixed(2).replace("-", "−")]),
    q < 0.001 ? "<0.001" : q.toFixed(3),
    ...(stability ? [`${times}\u00a0of\u00a0${stability.splits}`] : []),
  ]);
  const chosen = kind === "panel" ? "picked it too" : `put it among the first ${stability?.first}`;
  const caption = [
    favours !== null && `A positive weight favours “${classes[favours]}”.`,
    `The ${target ? "correlation r with the target" : "class with the highest mean, its AUC"} and the false discovery rate q are of the single column, ${preparation.length > 0 ? `after ${listOf(preparation)}` : "as it was read"}.`,
    stability && `Stability is how many of ${stability.splits} splits ${chosen}, from their training rows alone.`,
  ];
  return element(
    "div",
    { className: "listing ranking" },
    table(titleOf(ranking), header, rows),
    element("p", { className: "caption" }, caption.filter(Boolean).join(" ")),
  );
}

function brief(value: number): string {
  const text = Math.abs(value) >= 1000 ? whole(Math.round(value)) : value.toPrecision(3);
  return text.replace("-", "−");
}

function meanSpectra(spectra: Spectra, report: Report): HTMLElement {
  const caption = "As the values were read, to set beside the weights.";
  return wide(
    figure(report, `Mean row of each ${report.target ? "third of the target" : "class"}`, caption, (width) =>
      meansPlot(spectra, report.classes, width),
    ).node,
  );
}

function pixels(report: Report): HTMLElement {
  const { rankings, classes } = report;
  const tiles = rankings.map((ranking) => ({ picture: ranking.picture as Picture, lines: [titleOf(ranking)] }));
  const has = (kind: Ranking["kind"]): boolean => rankings.some((ranking) => ranking.kind === kind);
  const favours = rankings.find((ranking) => ranking.favours !== null)?.favours ?? null;
  const shades = report.target
    ? "light for a higher prediction and dark for a lower"
    : favours === null
      ? "brighter for more"
      : `light for “${classes[favours]}” and dark against it`;
  const caption = [
    has("importance") &&
      `Importance is a pixel's effect on the answer for one standard deviation, the model's scaling included, ${shades}. It is from the first split.`,
    has("panel") && "A panel's pixels are white.",
    has("single") &&
      `Single columns are ${report.target ? "correlations" : "F-tests"} of one pixel at a time, brighter for more. ${NOT_THE_MODEL}`,
  ];
  const draw = (width: number): SVGSVGElement => picturePlot(tiles, width, 160);
  return wide(figure(report, "Weight of each pixel", caption.filter(Boolean).join(" "), draw).node);
}
