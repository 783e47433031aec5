import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { blobs } from "../support/blobs.js";
import { dropOn, press, sees, testInBoth, textOf } from "../support/both-browsers.js";
import { serve } from "../support/chromium.js";
import { commandIn, csvRows, toCsv } from "../support/command.js";
import { folderOf, root } from "../support/consumer.js";
import { site, tickOnly } from "../support/playground.js";
import { jcamp } from "../support/spectrum-files.js";
import { times } from "../support/tables.js";
import { xlsx } from "../support/workbooks.js";

const { X, y, unseen } = blobs({ rows: 24, columns: 4, classes: 2, gap: 4 });
const names = ["a", "b", "c", "d"];
const kind = (own) => ["well", "ill"][own];
const table = toCsv([[...names, "class"], ...X.map((row, at) => [...row, kind(y[at])])]);
const ids = [7, 4, 12, 1];
const newRows = toCsv([
  ["Sample", ...names, "class"],
  ...ids.map((id, at) => [id, at === 1 ? "" : unseen.X[at][0], ...unseen.X[at].slice(1), kind(unseen.y[at])]),
]);
const playground = () => pathToFileURL(join(site, "index.html")).href;
const firstCells = (page) =>
  page.$$eval("#predictions [aria-label=Predictions] tr", (rows) =>
    rows.map((row) => [...row.cells].slice(0, 2).map((cell) => cell.textContent)),
  );

async function compare(page, ...methods) {
  await page.waitForSelector("#compare[aria-disabled=false]");
  await tickOnly(page, ...methods);
  await press(page, "Compare");
  await sees(page, "#compare-status", "Done.");
}

testInBoth("new rows keep their ids, are scored, and get the command's answers from the saved model", async (open) => {
  const { page, errors } = await open(playground());
  await dropOn(page, ".drop", { "old.csv": table });
  await compare(page, "Nearest mean", "Shrinkage LDA", "Ten columns");
  expect(await textOf(page, "#results")).toContain("A method is missing, since it could not be fitted. Ten columns:");
  await dropOn(page, "#keep", { "new.csv": newRows });
  await sees(page, "#predictions h3", "Predictions for new.csv, by");
  const shown = await firstCells(page);
  expect(shown.map(([id]) => id)).toEqual(["Sample", ...ids.map(String)]);
  expect(await textOf(page, "#predictions")).toContain("Accuracy on 4 labelled rows");
  expect(await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })))).toBe(true);

  await page.evaluate(() => {
    URL.createObjectURL = (blob) => {
      window.saved = blob;
      return "#";
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await press(page, "Download the model");
  await sees(page, "#keep-status", "Saved as");
  const model = await page.evaluate(() => window.saved.text());
  const { stdout } = commandIn(folderOf({ "model.json": model, "new.csv": newRows }))("predict model.json new.csv");
  expect(
    csvRows(stdout)
      .slice(1)
      .map((row) => row.slice(0, 2)),
  ).toEqual(shown.slice(1));

  // Answers never stand under another model's name, even for a moment.
  await dropOn(page, ".drop", { "model.json": model });
  await sees(page, "#data-status", "model.json is a saved model");
  expect(await textOf(page, "#predictions")).toBe("");
  await dropOn(page, "#keep", { "new.csv": newRows });
  await sees(page, "#predictions h3", "new.csv, by model.json");
  expect(await firstCells(page)).toEqual(shown);
  const left = await page.$eval("#kept", async (select) => {
    select.selectedIndex = 0;
    select.dispatchEvent(new Event("change"));
    await new Promise((resolve) => queueMicrotask(resolve));
    return document.querySelector("#predictions").textContent;
  });
  expect(left).toBe("");
  expect(errors).toEqual([]);
});

testInBoth(
  "labels are joined from a second file, a sheet or a last column, and a folder of spectra is read",
  async (open) => {
    const { page, errors } = await open(playground());
    const bare = toCsv([["id", ...names], ...X.map((row, at) => [`s${at}`, ...row])]);
    const sheet = [["id", "kind"], ...y.map((own, at) => [`s${at}`, kind(own)])];
    await dropOn(page, ".drop", { "labels.csv": toCsv(sheet), "table.csv": bare });
    await sees(page, "#data-status", "of the file of labels, by id");
    await page.click(".reading summary");
    await press(page, "Remove labels.csv");
    await sees(page, "#training .error", "no classes");
    await dropOn(page, "[data-option=labels]", { "again.csv": toCsv(sheet) });
    await sees(page, "#data-status", "table.csv: 24 rows");

    const counts = [
      ["gene", ...X.map((_, at) => `s${at}`)],
      ...names.map((name, column) => [name, ...X.map((row) => row[column])]),
    ];
    await dropOn(page, ".drop", { "book.xlsx": xlsx({ Notes: [["made up"]], Counts: counts, Samples: sheet }) });
    await press(page, "Take the classes from the sheet “Samples”");
    await press(page, "Examples are in columns");
    await sees(page, "#data-status", "book.xlsx: 24 rows, 4 columns, 2 classes");

    await dropOn(page, ".drop", { "coded.csv": toCsv([[...names, "sick"], ...X.map((row, at) => [...row, y[at]])]) });
    await press(page, "Take the classes from “sick”");
    await sees(page, "#data-status", "coded.csv: 24 rows, 4 columns, 2 classes");

    const grid = times(12, (at) => 400 + 2 * at);
    await dropOn(page, ".drop", {
      "labels.csv": toCsv(sheet),
      ...Object.fromEntries(X.map((row, at) => [`s${at}.jdx`, jcamp(grid, [...row, ...row, ...row])])),
    });
    await sees(page, "#data-status", "24 rows, 12 columns, 2 classes");
    expect(errors).toEqual([]);
  },
);

testInBoth("a Tab or a click after typing is not lost", async (open) => {
  const { page } = await open(playground());
  await dropOn(page, ".drop", { "old.csv": `${table}\r\n1,2,3,4,other\r\n2,2,3,4,other` });
  await sees(page, "#data-status", "3 classes");
  await tickOnly(page, "Nearest mean");
  await page.click(".reading summary");
  await page.click("#training-classes");
  await page.keyboard.type("well, other");
  await page.keyboard.press("Tab");
  await sees(page, "#data-status", "14 rows");
  expect(await page.evaluate(() => document.activeElement.id)).toBe("training-labels");
  await page.$eval("#training-classes", (input) => input.select());
  await page.focus("#training-classes");
  await page.keyboard.type("well, ill");
  await page.click("#compare", { delay: 300 });
  await sees(page, "#results-summary", "24 rows");
});

testInBoth(
  "the report keeps its numbers in sight beside a long name, and its method in step with its list",
  async (open) => {
    const long = "Bacteria".repeat(8);
    const folder = folderOf({
      "t.csv": table.replaceAll("well", long).replace("a,", `${long}x,`),
      "away.html": "<p>away",
    });
    commandIn(folder)("evaluate t.csv --method svm,nearest-mean --report r.html");
    const { page } = await open(pathToFileURL(join(folder, "r.html")).href);
    await (page.setViewportSize ?? page.setViewport).call(page, { width: 390, height: 720 });
    expect(
      await page.$$eval(".listing .table", (tables) =>
        tables
          .filter((own) => own.checkVisibility() && own.scrollWidth > own.clientWidth + 1)
          .map((own) => own.ariaLabel),
      ),
    ).toEqual([]);
    await (page.selectOption ?? page.select).call(page, ".picker select", "nearest-mean");
    await page.goto(pathToFileURL(join(folder, "away.html")).href);
    await page.evaluate(() => history.back()).catch(() => {});
    await page.waitForSelector(".picker select");
    await sees(page, "h3", `Rates of ${await page.$eval(".picker select", (select) => select.value)}`);
  },
);

testInBoth("the drawing page loses nothing to a double click, a second tab or unreadable storage", async (open) => {
  const address = `${await serve(root)}examples/draw.html`;
  const { page, errors } = await open(address);
  const teach = async (name, bend) => {
    const {
      x,
      y: top,
      width,
    } = await page.$eval("canvas", (canvas) => {
      canvas.scrollIntoView();
      return canvas.getBoundingClientRect().toJSON();
    });
    await page.mouse.move(x + 30, top + 30);
    await page.mouse.down();
    for (const [across, down] of [
      [0.5, bend],
      [0.9, 0.2],
    ])
      await page.mouse.move(x + width * across, top + width * down);
    await page.mouse.up();
    await page.focus("input");
    await page.keyboard.type(name);
    await page.keyboard.press("Enter");
    await sees(page, "#note", `Learned one more ${name.toLowerCase()}`);
  };
  const counts = () =>
    page.$$eval(".teach", (buttons) =>
      buttons.map((button) => button.textContent.slice(10)).filter((text) => !text.includes("(0")),
    );
  await page.evaluate(() => localStorage.setItem("evofeat-drawings", "{broken"));
  await page.reload();
  await sees(page, "#note", "could not be read");
  await teach("hook", 0.8);
  const other = await page.evaluate(() => localStorage.getItem("evofeat-drawings"));
  await teach("Circle", 0.5);
  await teach("wave", 0.1);
  expect(await counts()).toEqual(["circle (1 seen)", "hook (1 seen)", "wave (1 seen)"]);
  await page.click("[aria-label='Forget hook']", { count: 2, clickCount: 2 });
  expect(await counts()).toEqual(["circle (1 seen)", "wave (1 seen)"]);
  await press(page, "Forget everything");
  for (const _ of [1, 2]) await press(page, "Undo");
  expect(await counts()).toHaveLength(3);
  // As another tab would, with no word to this one.
  await page.evaluate((saved) => localStorage.setItem("evofeat-drawings", saved), other);
  await teach("dip", 0.9);
  expect(await counts()).toEqual(["dip (1 seen)", "hook (1 seen)"]);
  await page.focus("[aria-label='Forget dip']");
  await page.keyboard.press("Enter");
  expect(await page.evaluate(() => document.activeElement.id)).toBe("undo");
  expect(errors).toEqual([]);
});
