import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gatherFindings } from "../../src/findings/gather.js";
import { compare } from "../../src/index.js";
import { toHtml } from "../../src/report/to-html.js";
import { openPage, plotsDrawn } from "./chromium.js";
import { folderOf } from "./consumer.js";

export const brief = { generations: 5, populationSize: 10 };

/** Runs a comparison, and gives what `findingsOf` takes. */
export async function argumentsFor(data, estimators, compareOptions = {}, reportOptions = {}) {
  const comparison = await compare(estimators, data.X, data.y, compareOptions);
  return [data, comparison, { title: "table", estimators, ...reportOptions }];
}

export async function reportOf(...given) {
  return findingsOf(...(await argumentsFor(...given)));
}

export async function openReportFile(path, pageOptions = {}) {
  const opened = await openPage(pathToFileURL(path).href, { viewport: { width: 1280, height: 900 }, ...pageOptions });
  await plotsDrawn(opened.page);
  return opened;
}

export async function openReport(data, comparison, options, pageOptions) {
  const folder = folderOf({ "report.html": toHtml(await findingsOf(data, comparison, options)) });
  return openReportFile(join(folder, "report.html"), pageOptions);
}

export async function unfold(page) {
  await page.$$eval("details.fold", (folds) => folds.map((fold) => fold.setAttribute("open", "")));
  await plotsDrawn(page);
}

/** The cells of a named table, row by row, with plain blanks. */
export function cellsOf(page, name) {
  return page
    .getByRole("region", { name, exact: true })
    .evaluate((table) =>
      [...table.querySelectorAll("tr")].map((row) =>
        [...row.cells].map((cell) => cell.textContent.replace(/\s/g, " ")),
      ),
    );
}

/** The texts in the plots that leave their plot, or cover another. */
export function textFaults(page) {
  return page.$$eval("figure svg", (plots) =>
    plots.flatMap((plot) => {
      const frame = plot.getBoundingClientRect();
      const boxes = [...plot.querySelectorAll("text")].map((text) => ({
        text: text.textContent,
        ...text.getBoundingClientRect().toJSON(),
      }));
      const meet = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
      const outside = (box) =>
        box.left < frame.left - 1 ||
        box.right > frame.right + 1 ||
        box.top < frame.top - 1 ||
        box.bottom > frame.bottom + 1;
      return boxes
        .filter((box) => outside(box) || boxes.some((other) => other !== box && meet(box, other)))
        .map(({ text }) => `${plot.ariaLabel}: ${text}`);
    }),
  );
}

export const findingsOf = (data, { methods }, options) => gatherFindings(data, methods, options);
