import { check, makeSample, summarise, TRAITS, type Verification } from "./check.js";
import { kernelChecks } from "./kernel-checks.js";

/** Wide and tall, and none a multiple of a vector's width. */
const SHAPES = [
  [3, 2],
  [13, 37],
  [41, 11],
] as const;

/** Runs every kernel beside its plain reference on this machine, and gives each one's largest error. */
export async function verifyKernels(): Promise<Verification> {
  return summarise(
    kernelChecks.map(({ name, tolerance, error }) => {
      const errors = SHAPES.flatMap(([rows, columns]) =>
        TRAITS.map((trait, seed) => error(makeSample(rows, columns, trait, seed))),
      );
      return check(name, Math.max(...errors), tolerance);
    }),
  );
}
