import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import * as evofeat from "../../src/index.js";
import { parseImages } from "../../src/io/index.js";
import { buildReport } from "../../src/report/build-report.js";
import { createReport } from "../../src/report/create-report.js";
import { blobs } from "../support/blobs.js";
import { openPage, plotsDrawn, saved, testInChromium } from "../support/chromium.js";
import { folderOf } from "../support/consumer.js";
import { AWKWARD_NAMES, faceFiles } from "../support/sample-files.js";

const { compare, DEFE, MRMR, NearestMean, Pipeline, SliceAggregate } = evofeat;
const brief = { generations: 5, populationSize: 10 };
const images = (options) => parseImages(Object.entries(faceFiles(options)).map(([path, bytes]) => ({ path, bytes })));

async function argumentsFor(data, estimators, options = {}) {
  return [data, await compare(estimators, data.X, data.y, options), { title: "table", estimators }];
}

async function openReport(html, viewport = { width: 1200, height: 900 }) {
  const opened = await openPage(pathToFileURL(join(folderOf({ "report.html": html }), "report.html")).href, {
    viewport,
  });
  await plotsDrawn(opened.page);
  return opened;
}

test("confusions and curves are those of the held-out answers", async () => {
  const [data, comparison, options] = await argumentsFor(blobs({ gap: 0.2 }), { mean: new NearestMean() });
  const [{ truth, predictions, probabilities }] = comparison.methods;
  const [{ confusion, curves }] = (await buildReport(data, comparison, options)).methods;
  const { counts } = evofeat.confusionMatrix(truth, predictions);
  expect(confusion.map(({ count }) => count)).toEqual(counts.to1DArray().filter((count) => count > 0));
  for (const { actual, predicted, count } of confusion) expect(count).toBe(counts.get(actual, predicted));

  for (const { actual, precision, averagePrecision } of curves) {
    const ranked = [...truth.keys()].sort((a, b) => probabilities.get(b, actual) - probabilities.get(a, actual));
    const places = [...ranked.keys()].filter((place) => truth[ranked[place]] === actual);
    expect(precision[25]).toBeCloseTo(10 / (places[9] + 1), 4);
    expect(precision[50]).toBeCloseTo(20 / (places[19] + 1), 4);
    expect(averagePrecision).toBeCloseTo(places.reduce((sum, place, hit) => sum + (hit + 1) / (place + 1), 0) / 20, 12);
  }
});

test("held-out rows play no part in the map that they are drawn on", async () => {
  const [data, comparison, options] = await argumentsFor(blobs({ classes: 4 }), { mean: new NearestMean() });
  const [changed, ...others] = comparison.methods[0].folds[0].test;
  const X = data.X.map((row, at) => (at === changed ? row.map((x) => 50 * x) : row));
  const pointsOf = async (of) => (await buildReport(of, comparison, options)).map.points;
  const [before, after] = [await pointsOf(data), await pointsOf({ ...data, X })];
  expect(before).toHaveLength(others.length + 1);
  const moved = after.filter(({ x, y }, at) => x !== before[at].x || y !== before[at].y);
  expect(moved.map(({ name }) => name)).toEqual([`row ${changed + 1}`]);
});

test("slices after a selection are named by the data's own columns", async () => {
  const { X, y } = blobs();
  const featureNames = X[0].map((_, column) => `gene ${column}`);
  const selector = new MRMR({ count: 8 });
  const estimators = { both: new Pipeline([selector, new SliceAggregate({ ...brief, slices: 2 })]) };
  const [data, comparison, options] = await argumentsFor(
    { X, y, featureNames, imageSize: { width: 8, height: 5 } },
    estimators,
  );
  const { train } = comparison.methods[0].folds[0];
  const { selected } = await selector.fit(
    train.map((row) => X[row]),
    train.map((row) => y[row]),
  );
  const [{ slices, masks }] = (await buildReport(data, comparison, options)).slicings;
  expect(slices.flatMap(({ columns }) => columns).sort()).toEqual(
    Array.from(selected, (at) => featureNames[at]).sort(),
  );
  const white = ({ grey }) => featureNames.filter((_, pixel) => Buffer.from(grey, "base64")[pixel] === 255).sort();
  expect(masks.map(white)).toEqual(slices.map(({ columns }) => columns.toSorted()));
});

test("data with one direction gets a note in place of the map, and numbered classes keep their order", async () => {
  const X = Array.from({ length: 30 }, (_, row) => [10 * (row % 3) + row / 30]);
  const data = { X, y: X.map((_, row) => ["s1", "s2", "s10"][row % 3]) };
  const { map, notes, classes, methods } = await buildReport(
    ...(await argumentsFor(data, { mean: new NearestMean() })),
  );
  expect(map).toBeNull();
  expect(notes).toEqual([expect.stringMatching(/no map.*rank/)]);
  expect(classes).toEqual(["s1", "s2", "s10"]);
  expect(methods[0].curves.map(({ averagePrecision }) => averagePrecision)).toEqual([1, 1, 1]);
});

test("a signal stops the report's fits", async () => {
  const [data, comparison, options] = await argumentsFor(blobs(), { mean: new NearestMean() });
  await expect(createReport(data, comparison, { ...options, signal: AbortSignal.abort() })).rejects.toMatchObject({
    code: "ABORTED",
  });
});

testInChromium("opens offline with every figure, keeps users' text as text, and saves each plot as SVG", async () => {
  const pictures = images({ people: 6, gap: 0.15 });
  const classes = [...AWKWARD_NAMES, "<!--<script>\u0001"];
  const y = pictures.y.map((label) => classes[label.at(-1)]);
  const featureNames = Array.from(
    { length: pictures.X.columns },
    (_, at) => `<img src=x onerror=window.ran=${at + 1}>`,
  );
  const estimators = { "<b>defe</b>": new DEFE({ ...brief, preset: "paper" }), slices: new SliceAggregate(brief) };
  const [data, comparison, options] = await argumentsFor({ ...pictures, y, featureNames }, estimators);
  const { page, errors, requests } = await openReport(
    await createReport(data, comparison, { ...options, title: classes[0] }),
  );

  await page.getByLabel("Method", { exact: false }).and(page.locator("select")).selectOption("slices");
  await plotsDrawn(page);
  expect(await page.locator("figure h3").allTextContents()).toEqual(
    expect.arrayContaining([
      "Accuracy on held-out rows",
      "Confusion matrix of slices",
      "Precision and recall of slices",
      "Images that slices misclassified",
      "Held-out rows on two features",
      "Fitness of <b>defe</b>",
      "Fitness of slices",
      "Slices of slices",
      "Basis of <b>defe</b>",
    ]),
  );
  expect(await page.locator("h1").textContent()).toBe(classes[0]);
  expect(await page.locator("option").allTextContents()).toEqual(expect.arrayContaining(AWKWARD_NAMES));
  expect(await page.locator(".slices").textContent()).toContain(featureNames[0]);

  for (const save of await page.getByRole("button", { name: "Save SVG" }).all()) {
    // Chromium drops downloads that come faster than ten a second.
    await page.waitForTimeout(110);
    const { name, text } = await saved(page, save);
    const width = await page.evaluate(async (svg) => {
      const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
      await image.decode();
      return image.naturalWidth;
    }, text);
    expect(name).toMatch(/^[\w-]+\.svg$/);
    expect(width).toBeGreaterThan(200);
    expect(text).not.toContain("NaN,");
  }
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(requests).toHaveLength(1);
  expect(errors).toEqual([]);
});

for (const classes of [2, 200]) {
  testInChromium(`with ${classes} classes, no label covers another or leaves its plot, wide or narrow`, async () => {
    const { X, y } = blobs({ rows: 40 + 2 * classes, columns: 10, classes });
    const data = { X, y: y.map((index) => `a rather long name for class ${index}`) };
    const { page, errors } = await openReport(
      await createReport(...(await argumentsFor(data, { mean: new NearestMean() }))),
    );
    for (const width of [1200, 360]) {
      await page.setViewportSize({ width, height: 800 });
      await plotsDrawn(page);
      const faults = await page.$$eval("figure svg", (plots) =>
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
      expect(faults).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    expect(await page.locator("figure svg").count()).toBeGreaterThanOrEqual(5);
    expect(errors).toEqual([]);
  });
}
