import { join } from "node:path";
import { build } from "esbuild";
import { expect } from "vitest";
import { estimators } from "../estimators.js";
import { blobs } from "../support/blobs.js";
import { openPage, testInChromium } from "../support/chromium.js";
import { root } from "../support/consumer.js";
import { openInFirefox, testInFirefox } from "../support/firefox.js";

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
      results[`${name} on table ${index}`] = JSON.stringify([model, answers]);
    }
  }
  return results;
}

/** Runs `fitAll` in a page, and gives the names of the results that differ from Node's. */
async function differencesIn(page) {
  const { outputFiles } = await build({
    entryPoints: [join(root, "test/estimators.ts")],
    bundle: true,
    globalName: "table",
    write: false,
  });
  await page.addScriptTag({ content: outputFiles[0].text });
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
