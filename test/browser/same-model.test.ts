import { join } from "node:path";
import { build } from "esbuild";
import { expect } from "vitest";
import { AutoClassifier } from "../../src/index.js";
import { estimators } from "../estimators.js";
import { blobs } from "../support/blobs.js";
import { openPage, testInChromium } from "../support/chromium.js";
import { root } from "../support/consumer.js";
import { openInFirefox, testInFirefox } from "../support/firefox.js";
import { blobPictures, bumps } from "../support/series.js";

const tall = blobs({ rows: 60, columns: 12 });
const wide = blobs({ rows: 30, columns: 70, classes: 5, gap: 0.5 });
// Data with no negative value takes another path through scaling.
const tables = [tall, { X: wide.X.map((row) => row.map(Math.abs)), y: wide.y }].map(({ X, y }) => ({ X, y }));

let inNode = null;

async function fitAll(estimators, tables) {
  const results = {};
  for (const { name, make } of estimators) {
    for (const [index, { X, y }] of tables.entries()) {
      const model = await make().fit(X, y);
      const answers = [model.predictProba?.(X), model.transform?.(X)].map((matrix) => matrix?.to2DArray());
      results[`${name} on table ${index}`] = JSON.stringify([model, answers, model.predictInterval?.(X)]);
    }
  }
  return results;
}

async function addBundle(page, entry, globalName) {
  const { outputFiles } = await build({ entryPoints: [join(root, entry)], bundle: true, globalName, write: false });
  await page.addScriptTag({ content: outputFiles[0].text });
}

/** Runs `fitAll` in a page, and gives the names of the results that differ from Node's. */
async function differencesIn(page) {
  await addBundle(page, "test/estimators.ts", "table");
  inNode ??= fitAll(estimators, tables);
  const [found, expected] = await Promise.all([
    page.evaluate(`(${fitAll})(table.estimators, ${JSON.stringify(tables)})`),
    inNode,
  ]);
  expect(Object.keys(found)).toContain("BEFE on table 1");
  return Object.keys(expected).filter((name) => found[name] !== expected[name]);
}

testInChromium("in Chromium, every estimator saves the same bytes and gives the same answers as in Node", async () => {
  expect(await differencesIn((await openPage("about:blank")).page)).toEqual([]);
});

testInFirefox("in Firefox, every estimator saves the same bytes and gives the same answers as in Node", async () => {
  expect(await differencesIn((await openInFirefox("about:blank")).page)).toEqual([]);
});

testInChromium(
  "an AutoClassifier of pictures, colour, curves or series, saved in Node, gives the same answers from the runtime",
  async () => {
    const { X, y, unseen } = blobs({ rows: 45, columns: 256, gap: 0.3 });
    const cumulative = (rows) => rows.map((row) => row.map((_, at) => row.slice(0, at + 1).reduce((a, b) => a + b)));
    const [series, colour] = [bumps({ unequal: true }), blobPictures(20)];
    const cases = [
      { rows: series.unseen.X, fitted: new AutoClassifier().fit(series.X, series.y, { series: {} }) },
      {
        rows: blobPictures(20, 2).X,
        fitted: new AutoClassifier({ representations: ["picture"] }).fit(colour.X, colour.y, {
          imageSize: colour.imageSize,
        }),
      },
      {
        rows: unseen.X,
        fitted: new AutoClassifier({ representations: ["gradients"] }).fit(X, y, {
          imageSize: { width: 16, height: 16 },
        }),
      },
      {
        rows: cumulative(unseen.X),
        fitted: new AutoClassifier({ representations: ["derivative", "convolutions"] }).fit(cumulative(X), y),
      },
    ];
    const { page } = await openPage("about:blank");
    await addBundle(page, "src/runtime.ts", "runtime");
    for (const { rows, fitted } of cases) {
      const model = await fitted;
      const answers = await page.evaluate(
        ([text, given]) => runtime.loadModel(text).predictProba(JSON.parse(given)).to2DArray(),
        [JSON.stringify(model), JSON.stringify(rows)],
      );
      expect(answers).toEqual(model.predictProba(rows).to2DArray());
    }
  },
);
