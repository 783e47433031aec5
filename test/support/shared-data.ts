import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test } from "vitest";

/** Public data sets that may not be redistributed, in a folder beside the checkout. */
export const sharedData = process.env.EVOFEAT_DATA ?? fileURLToPath(new URL("../../../shared/data", import.meta.url));

/** A test that skips, saying why, where something it needs is absent. Under CI it runs regardless, and fails. */
export function testNeeding(present, reason) {
  return (name, body, timeout?) =>
    test(
      name,
      (context) => {
        context.skip(!present && !process.env.CI, reason);
        return body(context);
      },
      timeout,
    );
}

export const testWithData = testNeeding(
  existsSync(sharedData),
  "needs the data sets: set EVOFEAT_DATA to their folder",
);
