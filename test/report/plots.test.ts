import { expect } from "vitest";
import { DEFE, MRMR, NaiveBayes, NearestMean, Pipeline, SliceAggregate, SVM } from "../../src/index.js";
import { parseImages } from "../../src/io/index.js";
import { blobs } from "../support/blobs.js";
import { plotsDrawn, saved, testInChromium } from "../support/chromium.js";
import { argumentsFor, brief, openReport, textFaults, unfold } from "../support/report.js";
import { AWKWARD_NAMES, faceFiles } from "../support/sample-files.js";

const images = (options) => parseImages(Object.entries(faceFiles(options)).map(([path, bytes]) => ({ path, bytes })));
const STAGES = ["I", "II", "III", "IV"].map((stage) => `Stage ${stage} adenocarcinoma`);
const plot = (page, name) => page.getByRole("img", { name, exact: true });
const saveButton = (page, name) => page.getByRole("button", { name: `Save SVG: ${name}`, exact: true });

function named(names, options) {
  const { X, y } = blobs({ classes: names.length, ...options });
  return { X, y: y.map((index) => names[index]) };
}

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
  const { page, errors, requests } = await openReport(data, comparison, { ...options, title: classes[0] });

  await page.getByLabel("Method", { exact: false }).and(page.locator("select")).selectOption("slices");
  await unfold(page);
  await plotsDrawn(page);
  expect(await page.locator("figure h3").allTextContents()).toEqual(
    expect.arrayContaining([
      "Accuracy on held-out rows",
      "Confusion matrix of slices",
      "Precision and recall of slices",
      "Images that slices misclassified",
      "Rows on two features",
      "Fitness of <b>defe</b>",
      "Fitness of slices",
      "Slices of slices",
      "Features of <b>defe</b>",
      "Weight of each pixel",
    ]),
  );
  expect(await page.locator("h1").textContent()).toBe(classes[0]);
  expect(await page.locator("option").allTextContents()).toEqual(expect.arrayContaining(AWKWARD_NAMES));
  expect(await page.locator(".slices").textContent()).toContain("<img src=x onerror=window.ran=");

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
    const names = Array.from({ length: classes }, (_, index) => `a rather long name for class ${index}`);
    const data = named(names, { rows: 40 + 2 * classes, columns: 10 });
    const { page, errors } = await openReport(...(await argumentsFor(data, { mean: new NearestMean() })));
    for (const width of [1280, 360]) {
      await page.setViewportSize({ width, height: 800 });
      await plotsDrawn(page);
      expect(await textFaults(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    expect(await page.locator("figure svg").count()).toBeGreaterThanOrEqual(6);
    expect(errors).toEqual([]);
  });
}

testInChromium("names that differ in one word stay distinct, and no word is cut", async () => {
  const genes = STAGES.map((stage) => `a_gene_whose_name_is_much_too_long_for_${stage}`);
  const featureNames = [...genes, ...genes.map((name) => name.replace(/[ _]/g, ""))];
  const data = { ...named(STAGES, { columns: 8, gap: 3 }), featureNames };
  const { page } = await openReport(...(await argumentsFor(data, { bayes: new NaiveBayes() })));
  const textsOf = (name) =>
    plot(page, name).evaluate((svg) =>
      [...svg.querySelectorAll("text")].map((text) => [...text.childNodes].map((line) => line.textContent).join(" ")),
    );
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await plotsDrawn(page);
    const ticks = (await textsOf("Confusion matrix of bayes")).filter((text) => text.includes("Stage"));
    expect(ticks.toSorted()).toEqual([...STAGES, ...STAGES].toSorted());
    const labels = await plot(page, "Rows on two features")
      .locator("[aria-label='class names'] text")
      .allTextContents();
    expect(labels.map((label) => label.match(/\b(I+|IV)\b/)[0]).toSorted()).toEqual(["I", "II", "III", "IV"]);
    expect(await textFaults(page)).toEqual([]);
  }
  // On the phone, a name of one long word becomes a number, and a key gives it in full.
  const texts = await textsOf("Heat map: Importance of bayes");
  expect(texts.filter((text) => /^….*\bIII\b/.test(text))).toHaveLength(1);
  expect(texts.filter((text) => /^\[\d\]$/.test(text))).toHaveLength(4);
  for (const name of featureNames.slice(4)) expect(texts.at(-1).replaceAll(" ", "")).toContain(name);
});

testInChromium("the map shows every row, marks the held-out ones, and puts each name by its own points", async () => {
  const names = [...STAGES, "normal", "unknown"];
  const data = named(names, { rows: 120, columns: 6, gap: 300 });
  const { page } = await openReport(...(await argumentsFor(data, { mean: new NearestMean() })));
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await plotsDrawn(page);
    const map = plot(page, "Rows on two features");
    expect(await map.locator("[aria-description='held-out rows'] circle").count()).toBe(24);
    expect(await map.locator("[aria-description='training rows'][fill=none] circle").count()).toBe(96);
    const nearest = await map.evaluate((svg) => {
      const centre = (node) =>
        (({ x, y, width, height }) => [x + width / 2, y + height / 2])(node.getBoundingClientRect());
      const apart = (a, b) => Math.hypot(...centre(a).map((value, axis) => value - centre(b)[axis]));
      return [...svg.querySelectorAll("[aria-label='class names'] text")].map((label) => [
        label.textContent.replace(" …", ""),
        [...svg.querySelectorAll("circle:has(title)")].sort((a, b) => apart(a, label) - apart(b, label))[0].textContent,
      ]);
    });
    expect(nearest.length).toBeGreaterThan(3);
    for (const [label, point] of nearest) expect(`${point} `).toContain(`: ${label} `);
    // The features reach hundreds below zero, so a margin of a fixed width would clip their signs.
    expect(await map.locator("[aria-label='y-axis tick label']").textContent()).toMatch(/−\d{3}/);
    expect(await textFaults(page)).toEqual([]);
  }
  await page.getByText("The map, as a table of 120").click();
  await page.getByRole("region", { name: "The map" }).getByText("row 120", { exact: true }).waitFor();
});

testInChromium("a saved plot has its title, source, legend and a white background, from a dark phone too", async () => {
  const names = Array.from({ length: 45 }, (_, index) => `kind ${index + 1}`);
  const [data, comparison, options] = await argumentsFor(named(names, { rows: 135 }), { mean: new NearestMean() });
  const phone = { viewport: { width: 390, height: 800 }, colorScheme: "dark" };
  const { page } = await openReport(data, comparison, { ...options, title: "My study.csv" }, phone);
  const inspect = async (title) => {
    const { name, text } = await saved(page, saveButton(page, title));
    const found = await page.evaluate(async (svg) => {
      const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const file = new DOMParser().parseFromString(svg, "image/svg+xml");
      return {
        corner: [...context.getImageData(image.width - 2, image.height - 2, 1, 1).data],
        legend: [...file.querySelectorAll("[aria-label=legend] text")].map((node) => node.textContent),
        words: [...file.querySelectorAll("text")]
          .flatMap((node) => [...node.childNodes].map((line) => line.textContent.trim()))
          .join(" "),
      };
    }, text);
    expect(found.corner).toEqual([255, 255, 255, 255]);
    expect(text).not.toMatch(/="(var\(|currentColor)/);
    expect(found.words).toContain(title);
    expect(found.words).toContain("My study.csv: 135 rows, 40 columns, 45 classes");
    return { name, ...found };
  };
  const whole = await inspect("Rows on two features");
  expect(whole.name).toBe("my-study-rows-on-two-features.svg");
  expect(whole.words).toContain("DEFE found");
  expect(whole.legend).toEqual([...names, "held out", "training"]);
  for (const highlight of await page.getByLabel("Highlight").all()) await highlight.selectOption("kind 12");
  expect((await inspect("Rows on two features")).legend).toEqual(["kind 12", "other classes", "held out", "training"]);
  expect((await inspect("ROC curves of mean")).legend[1]).toMatch(/^kind 12 \(/);
});

testInChromium(
  "the dark theme reaches the plots, and print is light, unfolded and marks what it leaves out",
  async () => {
    const estimators = {
      slices: new SliceAggregate({ ...brief, slices: 2 }),
      panel: new Pipeline([new MRMR({ count: 40 }), new SVM()]),
    };
    const { page } = await openReport(...(await argumentsFor(named(STAGES), estimators)), { colorScheme: "dark" });
    const brightness = () =>
      page.evaluate(() => {
        const red = (selector, property) =>
          Number(getComputedStyle(document.querySelector(selector))[property].match(/\d+/));
        return { paper: red("section", "backgroundColor"), ink: red("figure svg text", "fill") };
      });
    const dark = await brightness();
    expect([dark.paper < 60, dark.ink > 200]).toEqual([true, true]);
    expect(await plot(page, "Slices of slices").isVisible()).toBe(false);

    await page.setViewportSize({ width: 700, height: 1000 });
    await page.emulateMedia({ media: "print" });
    const printed = await page.evaluate(() => {
      dispatchEvent(new Event("beforeprint"));
      const all = (selector) => [...document.querySelectorAll(selector)];
      return {
        undrawn: all(".canvas:empty").length,
        cut: all("main *:not(svg *, select)").filter(
          (node) => getComputedStyle(node).overflow !== "visible" && node.scrollHeight > node.clientHeight + 1,
        ).length,
        tooWide: all("table").filter((node) => node.getBoundingClientRect().right > innerWidth).length,
        headings: [...new Set(all("h2, h3").map((node) => getComputedStyle(node).breakAfter))],
        figures: [...new Set(all("figure").map((node) => getComputedStyle(node).breakInside))],
        marks: all(".slices summary").map((node) => node.textContent + getComputedStyle(node, "::after").content),
      };
    });
    expect(printed).toMatchObject({ undrawn: 0, cut: 0, tooWide: 0, headings: ["avoid"], figures: ["avoid"] });
    expect(printed.marks[0]).toMatch(/^and \d+ more" \(not printed\)"$/);
    expect(await plot(page, "Slices of slices").isVisible()).toBe(true);
    const light = await brightness();
    expect([light.paper, light.ink < 60]).toEqual([255, true]);
  },
);
