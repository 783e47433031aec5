import { expect } from "vitest";
import { openPage, saved, serve, testInChromium } from "../support/chromium.js";
import { button, choose, compare, drop, file, labels, names, newRows, site, table, X } from "../support/playground.js";
import { cellsOf } from "../support/report.js";
import { AWKWARD_NAMES, patientRows, toCsv } from "../support/sample-files.js";
import { mixtures } from "../support/spectra.js";

const role = (page, column) => page.getByLabel(`Role of ${column}`, { exact: true });
const score = async (page) => Number.parseFloat((await cellsOf(page, "Scores"))[1][1]);

/** As Excel saves a table in much of Europe. With three decimals, the mark could also be one of thousands. */
function european(rows, { decimal = ",", encoding = "latin1" } = {}) {
  const cell = (value) => (typeof value === "number" ? value.toFixed(3).replace(".", decimal) : value);
  return Buffer.from(rows.map((row) => row.map(cell).join(";")).join("\r\n"), encoding);
}

/** Presses each button that the page offers under a message, until there is none. The user knows the decimal mark. */
async function followAdvice(page, panel, done, unwanted = "point") {
  const messages = [];
  for (const remedy = page.locator(`${panel}:enabled [role=alert] button`, { hasNotText: unwanted }); ; ) {
    await remedy
      .or(page.locator(`section:has(${panel}:enabled)`).getByText(done))
      .first()
      .waitFor();
    if ((await remedy.count()) === 0) return messages;
    expect(messages.push(await remedy.first().locator("..").textContent())).toBeLessThan(4);
    await remedy.first().click();
  }
}

testInChromium("following the page keeps patients together, and each later file is read on its own terms", async () => {
  const { page, errors } = await openPage(await serve(site));
  const rows = patientRows();
  await drop(page, file("eu.csv", european(rows)));
  const messages = await followAdvice(page, "#training", "eu.csv: 120 rows");
  expect(messages.join(" ")).not.toMatch(/--\w/);
  const status = await page.locator("#data-status").textContent();
  expect(status).toContain("Rows of one “Patient” are kept together in every split: 30 groups.");
  expect(status).toContain("Read as windows-1252 text, with a semicolon between cells and a decimal comma.");
  const roles = await Promise.all(rows[0].slice(0, 4).map((column) => role(page, column).inputValue()));
  expect(roles).toEqual(["id", "group", "label", "measurement"]);
  expect((await cellsOf(page, "The first rows, and each column's role"))[3].slice(0, 3)).toEqual(rows[1].slice(0, 3));
  await compare(page, "DEFE");
  expect(await score(page)).toBeLessThan(70);
  expect(await page.locator("#results-summary").textContent()).toContain("30 groups by the column “Patient”");

  const unlabelled = rows.slice(0, 7).map((row) => row.toSpliced(2, 1));
  const expected = rows.slice(1, 7).map(([id, , label]) => [id, label]);
  for (const [name, style, how] of [
    ["point.csv", { decimal: "." }, "a decimal point"],
    ["utf8.csv", { encoding: "utf8" }, "a decimal comma"],
  ]) {
    await choose(page, "Classify a new file", file(name, european(unlabelled, style)));
    await followAdvice(page, "#new-rows", `${name}: DEFE classified 6 rows`, style.decimal ? "comma" : "point");
    expect(await page.locator("#keep-status").textContent()).toContain(how);
    expect((await cellsOf(page, "Predictions")).slice(1).map((row) => row.slice(0, 2))).toEqual(expected);
  }
  const { text } = await saved(page, button(page, "Download the predictions"));
  expect(text).toMatch(/^\uFEFFÉchantillon;prediction;probability;Patient\nÉ0-0;Bénin;(0,\d+|1);P1\n/);

  await choose(page, "Choose a file", file("table.csv", table));
  await page.getByText("table.csv: 40 rows, 12 columns, 5 classes").waitFor();
  expect(await page.locator("#data-status").textContent()).toContain("There are no groups");
  expect(await page.locator("#training-encoding").inputValue()).toBe("");
  expect(errors).toEqual([]);
});

testInChromium("leaving the patients out brings a leak note, in the results too, and its button mends it", async () => {
  const { page } = await openPage(await serve(site));
  await drop(page, file("study.csv", toCsv(patientRows())));
  await followAdvice(page, "#training", "study.csv: 120 rows");
  await role(page, "Diagnostic").selectOption("label");
  await page.locator("#training:enabled").waitFor();
  await role(page, "Patient").focus();
  await role(page, "Patient").selectOption("left-out");
  await page.locator("#training .caution", { hasText: "Patient" }).waitFor();
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("Role of Patient");
  await compare(page, "DEFE");
  expect(await score(page)).toBeGreaterThan(90);
  expect(await page.locator("#results .caution").textContent()).toMatch(/may be too high.*Patient/);

  await button(page, "Keep rows of one “Patient” together").click();
  await page.getByText("are kept together in every split").waitFor();
  expect(await page.locator("#stale").isVisible()).toBe(true);
});

testInChromium("a column beyond the first few can be found and given a role", async () => {
  const { page } = await openPage(await serve(site));
  await drop(page, file("study.csv", toCsv(patientRows().map((row) => row.toSpliced(1, 1)))));
  await page.getByLabel("Find one by name").fill("ine 15");
  await page.keyboard.press("Enter");
  await role(page, "Protéine 15").selectOption("left-out");
  await page.getByText("study.csv: 120 rows, 59 columns").waitFor();
});

testInChromium("a table with its examples in columns takes its classes from a second file", async () => {
  const { page } = await openPage(await serve(site));
  const ids = X.map((_, row) => `s${row}`);
  const lines = [["gene", ...ids], ...names.map((name, column) => [name, ...X.map((row) => row[column])])];
  await drop(page, file("genes.csv", toCsv(lines)));
  await page.locator("#training:enabled .reading").evaluate((details) => details.setAttribute("open", ""));
  await page.locator("#training-transpose").check();
  await page.locator("#training:enabled .wanted", { hasText: "File of labels" }).waitFor();
  const classes = toCsv([["id", "class"], ...ids.map((id, row) => [id, labels[row]]).toReversed()]);
  await page.locator("#training-labels").setInputFiles(file("samples.csv", classes));
  await page.getByText("genes.csv: 40 rows, 12 columns, 5 classes").waitFor();
  await compare(page, "Nearest mean");
  expect(await score(page)).toBe(100);
});

testInChromium("missing training cells are filled at one press, and the results say so", async () => {
  const { page } = await openPage(await serve(site));
  await drop(page, file("gaps.csv", table.replace(`"${X[2][3]}"`, "NA")));
  expect(await page.locator("#training .error").textContent()).toMatch(/^gaps\.csv.*c3.*Fill missing cells/);
  expect(await button(page, "Compare").isDisabled()).toBe(true);
  await button(page, "Fill missing cells").click();
  await compare(page, "Nearest mean");
  expect(await page.locator("#results dl").textContent()).toContain("1 missing cell filled");
});

testInChromium("new rows may have an empty cell or only the panel, and strange ones draw a warning", async () => {
  const { page, errors } = await openPage(await serve(site));
  await drop(page, file("table.csv", table));
  await compare(page, "Ten columns");
  const classify = async (name, rows) => {
    await choose(page, "Classify a new file", file(name, toCsv(rows)));
    await page.getByText(`${name}: Ten columns classified 5 rows`).waitFor();
    return {
      answers: (await cellsOf(page, "Predictions")).slice(1).map(([, label]) => label),
      warnings: await page.locator("#predictions .caution li").allTextContents(),
    };
  };
  const panel = (await cellsOf(page, "Panel of Ten columns")).slice(1).map(([name]) => newRows[0].indexOf(name));
  expect(panel).toHaveLength(10);
  const narrow = newRows.map((row) => panel.map((column) => row[column]));
  expect(await classify("panel.csv", narrow)).toEqual({ answers: AWKWARD_NAMES, warnings: [] });

  const gap = await classify("gap.csv", narrow.with(2, narrow[2].with(9, "")));
  expect(gap.answers).toEqual(AWKWARD_NAMES);
  expect(gap.warnings[0]).toMatch(/^Filled 1 empty cell, in row 2/);

  const scaled = await classify(
    "scaled.csv",
    narrow.map((row, at) => (at === 0 ? row : row.map((x) => 1000 * x))),
  );
  expect(scaled.warnings).toContainEqual(expect.stringMatching(/training/));
  expect(errors).toEqual([]);
});

testInChromium("a column of numbers is offered as the target, and new rows get intervals", async () => {
  const { page, errors } = await openPage(await serve(site));
  const spectra = mixtures({ rows: 40 });
  const lines = spectra.X.map((row, at) => [`s${at}`, spectra.y[at], ...row]);
  await drop(page, file("oil.csv", toCsv([["sample", "oil", ...spectra.names], ...lines])));
  await role(page, "oil").selectOption("label");
  await button(page, "Predict the numbers in “oil”").click();
  await page.getByText("The numbers to predict are from").waitFor();
  expect(await role(page, "oil").inputValue()).toBe("target");
  await compare(page, "AutoRegressor", "PLS");
  expect(await score(page)).toBeLessThan(0.3);

  const unseen = spectra.unseen.X.slice(0, 5).map((row, at) => [`n${at}`, ...row]);
  await choose(page, "Predict for a new file", file("new.csv", toCsv([["sample", ...spectra.names], ...unseen])));
  const [header, ...rows] = await cellsOf(page, "Predictions");
  expect(header).toEqual(["sample", "Prediction", "90% interval from", "to"]);
  for (const [at, [id, value, low, high]] of rows.entries()) {
    expect([id, Number(low) < value, Number(value) < high]).toEqual([`n${at}`, true, true]);
    expect(Math.abs(value - spectra.unseen.y[at])).toBeLessThan(0.5);
  }
  expect(errors).toEqual([]);
});
