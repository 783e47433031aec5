import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

// They take too long to run here, and they reach into the source, so a change there can break one unseen.
test("the benchmarks that the pages name call the source as it now is", { timeout: 300_000 }, () => {
  const { stdout } = spawnSync("npx", ["tsc", "-p", "bench", "--listFiles"], { encoding: "utf8" });
  expect(stdout).toContain("bench/peers/svm.ts");
  // They borrow made-up tables from the tests, which have no types.
  expect(stdout.split("\n").filter((line) => /^bench\/.* error /.test(line))).toEqual([]);
});
