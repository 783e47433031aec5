import fc from "fast-check";
import { expect, test } from "vitest";
import { makeSample, TRAITS } from "../src/verify/check.js";
import { verifyKernels } from "../src/verify/index.js";
import { kernelChecks } from "../src/verify/kernel-checks.js";

const size = fc.integer({ min: 2, max: 45 });

test.each(kernelChecks)("$name agrees with its reference", ({ error, tolerance }) => {
  fc.assert(
    fc.property(size, size, fc.constantFrom(...TRAITS), fc.nat(), (rows, columns, trait, seed) => {
      expect(error(makeSample(rows, columns, trait, seed))).toBeLessThanOrEqual(tolerance);
    }),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) },
  );
});

test("verifyKernels reports every kernel, and all pass", async () => {
  const { ok, checks } = await verifyKernels();
  expect(checks.filter((check) => !check.ok)).toEqual([]);
  expect(checks.map(({ name }) => name)).toEqual(kernelChecks.map(({ name }) => name));
  expect(ok).toBe(true);
});
