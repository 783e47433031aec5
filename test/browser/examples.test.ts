import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blobs } from "../support/blobs.js";
import { openPage, serve, testInChromium } from "../support/chromium.js";
import { folderOf, root } from "../support/consumer.js";
import { faceFiles, toCsv } from "../support/sample-files.js";
import { sharedData, testWithData } from "../support/shared-data.js";

const run = (name, ...args) => execFileSync("node", [join(root, "examples", name), ...args], { encoding: "utf8" });
const percentages = (text) => text.match(/[\d.]+(?=%)/g).map(Number);

test("the Node script learns the sample, and its saved model answers", () => {
  const output = run("node.js");
  expect(percentages(output)[0]).toBeGreaterThan(70);
  expect(output).toMatch(/picture (".+"), and its label is \1/);
});

testInChromium("the plain page learns its waves", async () => {
  const { page, errors } = await openPage(`${await serve(root)}examples/page.html`);
  expect(percentages(await page.getByText("Accuracy").textContent())[0]).toBeGreaterThan(95);
  expect(errors).toEqual([]);
});

test("the faces example turns strangers away until they are enrolled", () => {
  const shares = percentages(run("faces.js", folderOf(faceFiles({ people: 20 }))));
  expect(shares).toHaveLength(4);
  expect(Math.min(...shares)).toBeGreaterThan(70);
});

testWithData("on real faces too, it admits most known people and turns most strangers away", () => {
  const [recognised, turnedAway, enrolled, stillRecognised] = percentages(run("faces.js", join(sharedData, "orl")));
  expect(Math.min(recognised, stillRecognised)).toBeGreaterThan(75);
  expect(Math.min(turnedAway, enrolled)).toBeGreaterThan(50);
});

test("the genes example finds the genes that carry the class, and no skill where none does", () => {
  const { X, y } = blobs({ rows: 60, columns: 300, classes: 2, gap: 0 });
  const genes = (shift) => {
    const rows = X.map((row, at) => [y[at], ...row.map((x, gene) => (gene % 100 === 7 ? x + shift * y[at] : x))]);
    const folder = folderOf({ "genes.csv": toCsv([["class", ...X[0].map((_, gene) => `g${gene}`)], ...rows]) });
    return run("genes.js", join(folder, "genes.csv"), "5");
  };
  const planted = genes(2.5);
  expect(percentages(planted)[0]).toBeGreaterThan(90);
  expect(planted.match(/^g\d+/gm)).toEqual(expect.arrayContaining(["g7", "g107", "g207"]));
  expect(percentages(genes(0))[0]).toBeLessThan(70);
});
