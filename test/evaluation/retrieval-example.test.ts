import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test("the retrieval example ranks a gallery far better than chance, over its first three queries", () => {
  let [precision, chance] = [0, 0];
  for (const query of ["0", "1", "2"]) {
    const output = execFileSync(process.execPath, ["examples/retrieval.js", query], { encoding: "utf8" });
    expect(output.match(/^ {2}[\d.]+ {2}picture/gm)).toHaveLength(10);
    precision += Number(/Average precision ([\d.]+)/.exec(output)[1]);
    chance += Number(/chance is ([\d.]+)/.exec(output)[1]);
  }
  expect(precision).toBeGreaterThan(3 * chance);
});
