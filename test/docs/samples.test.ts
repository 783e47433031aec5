import { describe, expect, test } from "vitest";
import { openPage, serve, testInChromium } from "../support/chromium.js";
import { csvRows } from "../support/command.js";
import { handWritten, samplesOf, workThrough } from "../support/manual.js";

const squeezed = (line) => line.trim().replace(/\s+/g, " ");

/** The lines that a page shows and its sample did not print. A shown line may leave out parts, marked by "…", and the time at its end. */
function unprinted({ shown, printed }) {
  const lines = printed.split("\n").map(squeezed);
  return shown.filter((line) => {
    const parts = line.split("…").map((part) => squeezed(part).replace(/[^\w ]/g, "\\$&"));
    return !lines.some((candidate) => new RegExp(`^${parts.join(".*")}`).test(candidate));
  });
}

const picksIn = (text) => csvRows(text).flatMap(([rank, column]) => (Number(rank) > 0 ? [column] : []));

/** What a page says of the files that it writes. */
const CLAIMS = {
  "docs/guide/genes.md": ({ read }) => {
    expect(picksIn(read("panel.csv")).filter((gene) => gene.startsWith("MARKER")).length).toBeGreaterThanOrEqual(4);
    expect(csvRows(read("predictions.csv"))).toHaveLength(41);
  },
  "docs/guide/spectra.md": ({ samples, read }) => {
    const oil = new Map(csvRows(read("oil.csv")).map(([id, value]) => [`${id}.csv`, Number(value)]));
    const rows = csvRows(samples[0].printed.match(/^H\d+\.csv,.*\n/gm).join(""));
    expect(rows).toHaveLength(40);
    expect(rows.filter(([id, , low, high]) => low <= oil.get(id) && oil.get(id) <= high).length).toBeGreaterThanOrEqual(
      32,
    );
    expect(rows[0][3] - rows[0][2]).toBeLessThan(0.5);
    expect(picksIn(read("bands.csv")).some((wavelength) => Math.abs(wavelength - 1450) <= 10)).toBe(true);
    expect(Number(/Accuracy on .*: ([\d.]+)%/.exec(samples.at(-1).printed)[1])).toBeGreaterThan(80);
  },
};

describe("the manual's samples", { timeout: 300_000 }, () => {
  test.each(handWritten.filter((path) => samplesOf(path).length > 0))("%s prints what it shows", async (path) => {
    const worked = await workThrough(path);
    expect(worked.samples.filter(({ language }) => language !== "html").flatMap(unprinted)).toEqual([]);
    CLAIMS[path]?.(worked);
  });

  test("a line that was not printed is noticed", () => {
    expect(unprinted({ shown: ["a  1.5 … c", "a 1x5", "b"], printed: "a 1.5 b c 2 s" })).toEqual(["a 1x5", "b"]);
  });

  testInChromium("a saved model answers in the guide's page", async () => {
    const { cwd, samples } = await workThrough("docs/guide/browser.md");
    const { page, errors } = await openPage(await serve(cwd));
    const { shown } = samples.find(({ language }) => language === "html");
    expect([await page.locator("output:not(:empty)").textContent()]).toEqual(shown);
    expect(errors).toEqual([]);
  });
});
