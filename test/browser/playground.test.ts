import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { DEFE, Impute, loadModel, Pipeline } from "../../src/index.js";
import { openPage, plotsDrawn, saved, serve, testInChromium } from "../support/chromium.js";
import { folderOf } from "../support/consumer.js";
import { openInFirefox, testInFirefox } from "../support/firefox.js";
import {
  button,
  choose,
  compare,
  drop,
  file,
  labels,
  names,
  newRows,
  site,
  table,
  tickOnly,
  X,
} from "../support/playground.js";
import { AWKWARD_NAMES, faceFiles, toCsv } from "../support/sample-files.js";

const predicted = (page) =>
  page.$$eval("[aria-label=Predictions] td:nth-child(2)", (cells) => cells.map((cell) => cell.textContent));
const focused = (page) => page.evaluate(() => document.activeElement.id);

async function expectModelOfNode(text) {
  const { metadata } = loadModel(text);
  expect(text).toBe(
    JSON.stringify(await new Pipeline([new Impute(), new DEFE()]).fit(X, labels, { featureNames: names, metadata })),
  );
}

async function openCompared() {
  const opened = await openPage(await serve(site));
  await choose(opened.page, "Choose a file", file("table.csv", table));
  await compare(opened.page, "Nearest mean");
  return opened;
}

testInChromium(
  "goes from a file to the model that Node fits, classifies a new file, and requests nothing",
  async () => {
    const { page, errors, requests } = await openPage(await serve(site));
    const loaded = [...requests];
    await choose(page, "Choose a file", file("My table.csv", table));
    await page.getByText("My table.csv: 40 rows, 12 columns, 5 classes").waitFor();
    await compare(page, "DEFE", "Nearest mean");
    expect(await page.getByRole("img", { name: "Rows on two features" }).locator("circle title").count()).toBe(40);
    const headings = await page.locator("h2").allTextContents();
    expect([headings[2], headings[3], headings.at(-1)]).toEqual([
      "3. Results for My table.csv",
      "Methods compared",
      "4. Keep a model",
    ]);

    await page.locator("#kept").selectOption("DEFE");
    const model = await saved(page, button(page, "Download the model"));
    await expectModelOfNode(model.text);

    await choose(page, "Classify a new file", file("new.csv", toCsv(newRows)));
    await page.getByText("classified 5 rows").waitFor();
    expect(await predicted(page)).toEqual(AWKWARD_NAMES);
    const predictions = await saved(page, button(page, "Download the predictions"));
    expect(predictions.text).toContain("'=SUM(A1)");

    await choose(page, "Classify a new file", file("short.csv", toCsv(newRows.map((row) => row.slice(6)))));
    expect(await page.locator("#new-rows .error").textContent()).toContain("c11");
    expect(await predicted(page)).toEqual([]);
    const report = await saved(page, button(page, "Download the report"));
    expect(report.text).toContain('"title":"My table.csv"');
    expect([model.name, predictions.name, report.name]).toEqual([
      "my-table-defe-model.json",
      "new-defe-predictions.csv",
      "my-table-report.html",
    ]);

    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    expect(requests).toEqual(loaded);
    expect(errors).toEqual([]);
  },
);

testInChromium("classifies a new file under the priors that are chosen", async () => {
  // Three rows in four are "common", whatever their values.
  const rows = Array.from(
    { length: 64 },
    (_, row) => `${row % 4 === 0 ? "rare" : "common"},${row >> 2},${(row >> 2) % 3}`,
  );
  const { page } = await openPage(await serve(site));
  await choose(page, "Choose a file", file("uneven.csv", ["label,a,b", ...rows, "rare,99,1"].join("\n")));
  await compare(page, "Nearest mean");
  const answerUnder = async (priors) => {
    await page.locator("#priors").selectOption(priors);
    await choose(page, "Classify a new file", file(`${priors}.csv`, "a,b\n14,1\n15,1\n"));
    await page.getByText("classified 2 rows").waitFor();
    return predicted(page);
  };
  expect(await answerUnder("training")).toEqual(["common", "common"]);
  expect(await answerUnder("equal")).toEqual(["rare", "rare"]);
});

testInFirefox("in Firefox too, goes from a file to the model that Node fits, and classifies a new file", async () => {
  const folder = folderOf({ "table.csv": table, "new.csv": toCsv(newRows) });
  const { page, errors, downloads } = await openInFirefox(await serve(site));
  const upload = async (input, name) => (await page.$(input)).uploadFile(join(folder, name));
  await upload("#file", "table.csv");
  await page.waitForSelector("#data-status::-p-text(40 rows, 12 columns, 5 classes)");
  await tickOnly(page, "DEFE", "Nearest mean");
  await page.click("#compare");
  await page.waitForFunction(() => /^Done/.test(document.getElementById("compare-status").textContent));
  await plotsDrawn(page);
  expect(await page.$$eval("svg[aria-label='Rows on two features'] circle title", ({ length }) => length)).toBe(40);

  await page.select("#kept", "DEFE");
  await page.click("#download");
  await expect.poll(() => readdirSync(downloads), { timeout: 60_000 }).toEqual(["table-defe-model.json"]);
  await upload("#new", "new.csv");
  await page.waitForSelector("#predictions td");
  expect(await predicted(page)).toEqual(AWKWARD_NAMES);
  await expectModelOfNode(readFileSync(join(downloads, "table-defe-model.json"), "utf8"));
  expect(errors).toEqual([]);
});

testInChromium(
  "works from disk, by keyboard, in the dark and at phone width, and cancels while fitness rises",
  async () => {
    const viewport = { width: 360, height: 740 };
    const { page, errors } = await openPage(pathToFileURL(join(site, "index.html")).href, {
      viewport,
      colorScheme: "dark",
    });
    const press = async (target, key) => {
      for (let tabs = 0; !(await target.evaluate((node) => node === document.activeElement)); tabs++) {
        expect(tabs).toBeLessThan(60);
        await page.keyboard.press("Tab");
      }
      await page.keyboard.press(key);
    };
    await press(button(page, "Use the sample"), "Enter");
    await page.getByText("600 rows, 784 columns, 10 classes").waitFor();
    await tickOnly(page, "Nearest mean");
    const paper = page.getByRole("checkbox", { name: "BEFE (paper)", exact: true });
    await press(paper, "Space");
    await press(button(page, "Compare"), "Enter");
    await page.locator("#live svg").waitFor();
    await press(button(page, "Cancel"), "Enter");
    await page.getByText("Cancelled.").waitFor();
    expect(await focused(page)).toBe("compare");
    expect(await page.locator("#results section, #live svg").count()).toBe(0);

    await press(paper, "Space");
    await press(button(page, "Compare"), "Enter");
    await page.getByText("Done. Nearest mean").waitFor();
    await plotsDrawn(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    const red = await page.$eval("#data", (node) => getComputedStyle(node).backgroundColor.match(/\d+/)[0]);
    expect(Number(red)).toBeLessThan(60);
    expect(errors).toEqual([]);
  },
);

testInChromium("AutoClassifier comes first, is told the size of pictures, and its choice is put in words", async () => {
  const { page, errors } = await openPage(await serve(site));
  expect(await page.locator("#methods input:checked").first().inputValue()).toBe("AutoClassifier");
  await choose(page, "Choose a folder", folderOf(faceFiles({ people: 3, width: 16, height: 16, gap: 0.3 })));
  await compare(page, "AutoClassifier");
  const section = await page.locator("section", { hasText: "Which pixels matter" }).textContent();
  expect(section).toMatch(
    /AutoClassifier: It weighted these views.* [01]\.\d\d.*Here “\w+” is.*Each pixel's effect on the answer/s,
  );
  const { candidates } = loadModel((await saved(page, button(page, "Download the model"))).text);
  expect(candidates.map(({ name }) => name).join()).toContain("gradients");
  expect(errors).toEqual([]);
});

testInChromium("no dropped file takes the training data, the results or the model away", async () => {
  const { page, errors } = await openCompared();
  const results = await page.locator("#results").innerHTML();
  const expectAllKept = async () => {
    expect(await page.locator("#results").innerHTML()).toBe(results);
    expect(await page.locator("#data-status").textContent()).toMatch(/^table\.csv: 40 rows/);
    expect(await button(page, "Compare").isEnabled()).toBe(true);
  };
  await drop(page, file("new.csv", toCsv(newRows)));
  await page.getByText("new.csv: Nearest mean classified 5 rows").waitFor();
  await expectAllKept();

  await drop(page, file("junk.bin", "PAR1\0\0\0\0"));
  await page.getByText("You dropped junk.bin. What is it for?").waitFor();
  await button(page, "Use it as training data").click();
  await page.getByText("junk.bin could not be read, so nothing has changed").waitFor();
  await expectAllKept();

  await choose(page, "Choose a file", file("one.csv", "class,a\nx,1\nx,2\n"));
  await page.getByText("It has one class, and learning needs two").waitFor();
  expect(await button(page, "Compare").isDisabled()).toBe(true);
  await button(page, "Go back to table.csv").click();
  await expectAllKept();

  // A file with classes could be for either, so the page asks.
  await drop(page, file("other.csv", "class,a\nx,1\nx,2\ny,8\ny,9\n"));
  await button(page, "Use it as training data").click();
  await page.getByText("The data or its roles have changed since").waitFor();
  await drop(page, file("again.csv", table));
  await button(page, "Classify it with Nearest mean").click();
  await page.getByText("again.csv: Nearest mean classified 40 rows").waitFor();
  expect(await predicted(page)).toEqual(labels);
  expect(errors).toEqual([]);
});

testInChromium("a double click, a drop during a run and Cancel lose nothing, and the focus goes back", async () => {
  const { page, errors } = await openCompared();
  await button(page, "Use the sample").click();
  await page.getByText("600 rows, 784 columns").waitFor();
  await tickOnly(page, "BEFE (paper)");
  await button(page, "Compare").dblclick({ delay: 60 });
  await page.locator("#live svg").waitFor();
  await drop(page, file("late.csv", toCsv(newRows)));
  await page.getByText("You dropped late.csv. It can be used once").waitFor();
  expect(await button(page, "Use it as training data").isDisabled()).toBe(true);
  await button(page, "Cancel").click();
  await page.getByText("Cancelled.").waitFor();
  expect(await focused(page)).toBe("compare");
  expect(await page.locator("#results-title").textContent()).toBe("3. Results for table.csv");
  await button(page, "Classify it with Nearest mean").click();
  await page.getByText("late.csv: Nearest mean classified 5 rows").waitFor();

  await compare(page, "DEFE");
  // Pressed in one task, since the fit may be over before a second click could be made.
  await page.evaluate(() => {
    for (const id of ["download", "cancel-keep"]) {
      document.getElementById(id).focus();
      document.getElementById(id).click();
    }
  });
  await page.locator("#keep-status", { hasText: "Cancelled." }).waitFor();
  expect(await focused(page)).toBe("download");
  expect(errors).toEqual([]);
});

testInChromium("never holds the main thread for 100 ms, from a dropped folder of 400 faces to a model", async () => {
  const faces = faceFiles({ people: 40, width: 92, height: 112, gap: 0.2 });
  const folder = folderOf({ ...faces, README: "not a picture" });
  const { browser, page, errors } = await openPage(await serve(site));
  const session = await page.context().newCDPSession(page);
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });

  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 250, data });
  await page.getByText("400 rows, 10,304 columns, 40 classes").waitFor();
  await compare(page, "DEFE");
  const { text } = await saved(page, button(page, "Download the model"));

  // A task's time on the processor, and not on the clock, which other programs would stretch.
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const drop = traceEvents.find(({ name, args }) => name === "EventDispatch" && args.data.type === "drop");
  const tasks = traceEvents.filter(({ name, pid, tid }) => name === "RunTask" && pid === drop.pid && tid === drop.tid);
  const longest = Math.max(...tasks.map(({ tdur = 0 }) => tdur / 1000));
  expect(longest).toBeGreaterThan(1);
  expect(longest).toBeLessThan(100);

  expect(loadModel(text).metadata).toMatchObject({ imageSize: { width: 92, height: 112 } });
  await choose(page, "Classify a new file", join(folder, "person7/7.pgm"));
  expect(await page.locator("#predictions td:nth-child(2)").textContent()).toBe("person7");
  expect(errors).toEqual([]);
});
