import { join } from "node:path";
import { expect } from "vitest";
import * as evofeat from "../../src/index.js";
import { OnlineLDA } from "../../src/index.js";
import { blobs } from "../support/blobs.js";
import { plotsDrawn, testInChromium } from "../support/chromium.js";
import { commandIn } from "../support/command.js";
import { folderOf } from "../support/consumer.js";
import { argumentsFor, brief, cellsOf, openReport, openReportFile, textFaults, unfold } from "../support/report.js";
import { patientRows, toCsv } from "../support/sample-files.js";

const { DEFE, MRMR, NaiveBayes, NearestMean, Pipeline, SVM, stratifiedFolds } = evofeat;
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** Noise, but for some columns that are higher or lower in the class "case". */
function planted(shifts, columns = 40) {
  const { X, y } = blobs({ classes: 2, columns, gap: 0 });
  return {
    X: X.map((row, at) => row.map((x, column) => x + (y[at] === 0 ? (shifts[column] ?? 0) : 0))),
    y: y.map((index) => ["case", "control"][index]),
  };
}

testInChromium("a run without groups reads differently from one with them, and carries the leak note", async () => {
  const folder = folderOf({ "study.csv": toCsv(patientRows().map((row) => row.slice(1))) });
  const read = async (flags) => {
    const line = `evaluate study.csv --label Diagnostic --method svm --set C=2 --folds 3 --repeats 2 --seed 9 ${flags}`;
    expect(commandIn(folder)(`${line} --report report.html`).status).toBe(0);
    const { page } = await openReportFile(join(folder, "report.html"));
    const terms = await page.$$eval("dt", (all) => all.map((term) => [term.textContent, term.nextSibling.textContent]));
    return {
      header: await page.locator("main > header").textContent(),
      facts: Object.fromEntries(terms),
      cautions: await page.locator(".caution").allTextContents(),
      last: await page.locator("main p").last().textContent(),
    };
  };
  const [grouped, leaky] = [await read("--group Patient"), await read("--ignore Patient")];
  expect(grouped.header).toContain("30 groups by the column “Patient”, each kept on one side of every split");
  expect(grouped.facts).toMatchObject({
    Labels: 'from column "Diagnostic"',
    "Class sizes": "60 “Bénin” and 60 “Dégénéré”",
    Splits: "stratified 3-fold cross-validation, repeated 2 times",
    Seed: "9",
    "Leak notes": "none",
  });
  expect(grouped.facts.Methods).toMatch(/^svm \(.*C 2/);
  expect(grouped.cautions).toEqual([]);
  expect(grouped.last).toMatch(
    /^Analyses used evofeat \d.*120 samples.*3-fold.*seed 9.*30 groups.*bootstrap of groups/,
  );

  expect(leaky.header).toContain("no groups");
  expect(leaky.cautions).toEqual([expect.stringMatching(/may be too high.*Patient/)]);
  expect(leaky.last).toMatch(/treated as independent.*may be optimistic/);
});

testInChromium("on 9-to-1 noise, a method that finds no case is not called a winner", async () => {
  const { X } = blobs({ rows: 200, gap: 0 });
  const y = X.map((_, row) => (row % 10 === 0 ? "case" : "control"));
  const timid = { fit: async () => ({ predict: ({ rows }) => new Array(rows).fill("control") }) };
  const given = await argumentsFor({ X, y }, { mean: new OnlineLDA(), timid });
  const { page } = await openReport(...given);
  expect(given[1].methods[0].pValue).toBeLessThan(0.05);
  const verdict = await page.locator(".verdict").textContent();
  expect(verdict).toMatch(
    /^No method is a winner.*accuracy 90\.0%.*95% interval \d.*answering “control” scores 90\.0%/,
  );
  expect(verdict).toContain("timid finds 0 of the 20 rows of “case”");
  expect(verdict).not.toContain("significant");

  expect(await page.getByText('timid: It never predicts the class "case"').count()).toBe(1);
  expect(await page.getByText("none of the first is significant, so this list may be chance").count()).toBeGreaterThan(
    0,
  );
});

testInChromium(
  "each class's rates are in print, curves are the rarer class's, and repeated tests are said to be so",
  async () => {
    const all = planted({ 0: 1.5 });
    const isKept = (_, row) => row % 2 === 1 || row < 24;
    const data = { X: all.X.filter(isKept), y: all.y.filter(isKept) };
    const given = await argumentsFor(
      data,
      { mean: new NearestMean() },
      { splits: stratifiedFolds(data.y, { repeats: 3 }) },
    );
    const { page } = await openReport(...given);
    const [{ truth, predictions, probabilities }] = given[1].methods;
    expect(await cellsOf(page, "Rates of mean for 2 classes")).toEqual([
      ["Class", "Found", "Sensitivity", "Specificity", "Precision", "F1"],
      ...evofeat
        .classificationReport(truth, predictions)
        .map(({ label, support, sensitivity, specificity, precision, f1 }) => [
          label,
          `${Math.round(sensitivity * support)} of ${support}`,
          ...[sensitivity, specificity, precision, f1].map(percent),
        ]),
    ]);
    const figure = (title) => page.locator("figure", { hasText: title }).textContent();
    expect(await figure("Confusion matrix")).toContain("counts are of 126 tests of 42 rows");
    const area = (metric) => `mean (${metric(truth, probabilities, { positive: "case" }).toFixed(2)})`;
    expect(await figure("ROC curves")).toContain(area(evofeat.rocAuc));
    expect(await figure("Precision and recall")).toContain(area(evofeat.averagePrecision));
    expect(await figure("Precision and recall")).toContain("For “case”, the rarer class");
  },
);

testInChromium(
  "the columns of panels, linear models and others are named, with direction, stability and a heat map",
  async () => {
    const { X, y } = planted({ 7: 5, 21: -4 });
    // The strongest marker is in tiny units, so a weight without the scaling would misplace it.
    const data = { X: X.map((row) => row.with(7, row[7] / 1000)), y, featureNames: X[0].map((_, at) => `gene${at}`) };
    const estimators = {
      "mrmr+svm": new Pipeline([new MRMR({ count: 2 }), new SVM()]),
      defe: new DEFE(),
      bayes: new NaiveBayes(),
    };
    const { page } = await openReport(...(await argumentsFor(data, estimators)));
    expect(await page.getByRole("region", { name: "Panel of mrmr+svm" }).isVisible()).toBe(true);
    await unfold(page);
    for (const title of ["Panel of mrmr+svm", "Importance of defe", "Importance of bayes"]) {
      const [header, ...rows] = await cellsOf(page, title);
      const found = rows
        .slice(0, 2)
        .map((row) => ["Column", "Highest in", "Stability"].map((name) => row[header.indexOf(name)]));
      expect(found.toSorted()).toEqual([
        ["gene21", "control", "5 of 5"],
        ["gene7", "case", "5 of 5"],
      ]);
      expect(await page.getByRole("img", { name: `Heat map: ${title}` }).textContent()).toContain("gene21");
    }
    const weights = Object.fromEntries(await cellsOf(page, "Importance of defe"));
    expect([weights.gene7, weights.gene21]).toEqual([expect.stringMatching(/^-/), expect.stringMatching(/^\d/)]);
    expect(await page.getByText("A positive weight speaks for “control”").count()).toBe(3);
    expect(await page.getByText("The model is not linear").count()).toBe(1);
  },
);

testInChromium("for spectra the weights lie along the wavelengths, and the searches come below, folded", async () => {
  const { X, y } = planted({ 30: -6 });
  const data = { X, y, featureNames: X[0].map((_, at) => `${1100 + 10 * at}`) };
  const estimators = { defe: new DEFE(), slices: new evofeat.SliceAggregate({ ...brief, slices: 2 }) };
  const { page } = await openReport(...(await argumentsFor(data, estimators)), {
    viewport: { width: 390, height: 800 },
  });
  await page.locator(".fold", { hasText: "Importance of defe" }).evaluate((fold) => fold.setAttribute("open", ""));
  const peak = await page.getByRole("img", { name: "Along the axis: Importance of defe" }).evaluate((svg) => {
    const points = svg.querySelector("[aria-label=line] path").getAttribute("d").slice(1).split("L");
    const [[x]] = points.map((point) => point.split(",").map(Number)).sort((a, b) => a[1] - b[1]);
    const ticks = [...svg.querySelectorAll("[aria-label='x-axis tick label'] text")];
    return ticks.find((tick) => Math.abs(tick.transform.baseVal[0].matrix.e - x) < 1)?.textContent;
  });
  expect(peak).toBe("1,400");
  await plotsDrawn(page);
  expect(await textFaults(page)).toEqual([]);
  const headings = await page.locator("h2").allTextContents();
  expect(headings.slice(-5)).toEqual([
    "Which columns matter",
    "Map",
    "Fitness by generation",
    "Slices",
    "Methods paragraph",
  ]);
  expect(await page.getByRole("heading", { name: "Fitness of slices", includeHidden: true }).isVisible()).toBe(false);
});

testInChromium("a picture's weights include the scaling", async () => {
  const { X, y } = planted({ 5: 3, 20: 1.5 });
  // In large units, the strongest pixel has the smallest raw coefficient.
  const data = { X: X.map((row) => row.with(5, 50 * row[5])), y, imageSize: { width: 8, height: 5 } };
  const given = await argumentsFor(data, { defe: new DEFE({ scaling: "fisher" }) }, { keepModels: true });
  const importance = evofeat.explain(
    await new DEFE({ scaling: "fisher" }).fit(data.X, y, { imageSize: data.imageSize }),
    data.X,
  );
  const { page } = await openReport(...given);
  const levels = await page.getByRole("img", { name: "Weight of each pixel" }).evaluate(async (svg) => {
    const image = Object.assign(new Image(), { src: svg.querySelector("image").href.baseVal });
    await image.decode();
    const context = new OffscreenCanvas(8, 5).getContext("2d");
    context.drawImage(image, 0, 0);
    return [...context.getImageData(0, 0, 8, 5).data.filter((_, at) => at % 4 === 0)];
  });
  expect(levels[5]).toBe(0);
  for (const { column, weight } of importance) {
    expect(Math.abs(levels[column] - 127.5 * (1 - weight / importance[0].weight))).toBeLessThanOrEqual(1);
  }
});
