import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/files.js";

const { write } = scratchFolder();

// The hard case: very long lines, and numbers written in full, so that the text is over twice their size.
test("a 200 MB CSV reads in under three times its numbers' size, Node included", () => {
  const [rows, columns] = [200, 55000];
  const path = write("large.csv", `id,${Array.from({ length: columns }, (_, at) => `g${at}`)},class\n`);
  const cells = Array.from({ length: columns }, (_, at) => Math.sqrt(at + 2.5).toPrecision(17)).join();
  for (let row = 0; row < rows; row++)
    appendFileSync(path, `sample-number-${row},${cells},a-long-class-name-${row % 3}\n`);
  const script = `
    const { readDataset } = await import("evofeat/node");
    const { X } = await readDataset(process.argv[1]);
    console.log(JSON.stringify([X.values.byteLength, X.values.at(-1), 1024 * process.resourceUsage().maxRSS]));`;
  const [size, last, peak] = JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script, path]));
  expect([size, last]).toEqual([8 * rows * columns, Math.sqrt(columns + 1.5)]);
  expect(peak).toBeLessThan(3 * size);
});
