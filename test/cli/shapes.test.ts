import { readFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "fast-png";
import { beforeEach, expect, test } from "vitest";
import { testInChromium } from "../support/chromium.js";
import { commandIn, csvRows, toCsv } from "../support/command.js";
import { folderOf } from "../support/consumer.js";
import { openReportFile, textFaults } from "../support/report.js";
import { blobPictures, bumps } from "../support/series.js";

const series = bumps({ unequal: true });
const tsOf = (X, y, tag = "@classLabel true up down") =>
  `@problemName Bumps\n${tag}\n@data\n${X.map((row, at) => [...row, y[at]].join(":")).join("\n")}\n`;
const even = bumps();
const pictures = blobPictures(16);
const files = {
  "train.ts": tsOf(series.X, series.y),
  "new.ts": tsOf(even.unseen.X, even.unseen.y),
  "sizes.ts": tsOf(
    even.X,
    even.X.map((row) => row[0][5].toFixed(2)),
    "@targetLabel true",
  ),
  "table.csv": toCsv(even.X.map((row, at) => [...row.flat(), even.y[at]])),
  ...Object.fromEntries(
    pictures.X.map((row, at) => [
      `photos/${pictures.y[at]}/${at}.png`,
      encode({ ...pictures.imageSize, data: Uint8Array.from(row) }),
    ]),
  ),
};
let [folder, run] = [];
beforeEach(() => {
  folder = folderOf(files);
  run = commandIn(folder);
});
const accuracyOf = ({ stderr }) => Number(/Accuracy on .*: ([\d.]+)%/.exec(stderr)?.[1]);

test("a model of a .ts file with unequal lengths answers for other lengths, as a second cohort does", () => {
  expect(run("fit train.ts --out series.json").stderr).toMatch(/2 channels of \d+ values.*resampled.*series [01]\./s);
  expect(accuracyOf(run("predict series.json new.ts"))).toBeGreaterThan(90);
  expect(
    JSON.parse(run("evaluate train.ts --test new.ts --method auto-classifier --json").stdout).methods[0].pooled.score,
  ).toBeGreaterThan(0.9);
});

test("--channels makes a table series, and a .ts file with a target needs no flag", () => {
  run("fit table.csv --channels 2 --out table.json");
  expect(JSON.parse(readFileSync(join(folder, "table.json"), "utf8")).shape).toMatchObject({ channels: 2, length: 80 });
  expect(accuracyOf(run("predict table.json new.ts"))).toBeGreaterThan(90);
  run("fit sizes.ts --out sizes.json");
  expect(csvRows(run("predict sizes.json sizes.ts").stdout)[0]).toEqual(["prediction", "low", "high", "target"]);
  expect(run("evaluate sizes.ts --method svm").stderr).toMatch(/svm needs classes/);
});

test("a model gets pictures as it was fitted on them, in colour or in grey", () => {
  expect(run("fit photos --out colour.json").stderr).toContain("432 columns (12x12 pixels in colour)");
  expect(accuracyOf(run("predict colour.json photos"))).toBe(100);
  run("fit photos --grey --method defe --out grey.json");
  expect(run("predict grey.json photos").stderr).toContain("144 columns (12x12 pixels)");
});

testInChromium("the report draws each channel, and pictures in colour", async () => {
  run("evaluate train.ts --method auto-classifier,defe --report series.html");
  const opened = await openReportFile(join(folder, "series.html"));
  expect(await opened.page.$$eval("figure svg", (plots) => plots.map(({ ariaLabel }) => ariaLabel))).toEqual(
    expect.arrayContaining(["Channel 1", "Channel 2"]),
  );
  expect([await textFaults(opened.page), opened.errors]).toEqual([[], []]);

  run("evaluate photos --method defe --report photos.html");
  const { page, errors } = await openReportFile(join(folder, "photos.html"));
  const spread = await page.locator("svg[aria-label='Weight of each pixel'] image").evaluate(async (tile) => {
    const image = Object.assign(new Image(), { src: tile.href.baseVal });
    await image.decode();
    const context = new OffscreenCanvas(12, 12).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, 12, 12);
    return Math.max(...Array.from({ length: 144 }, (_, at) => Math.abs(data[4 * at] - data[4 * at + 1])));
  });
  expect([spread > 50, errors]).toEqual([true, []]);
});
