import { afterEach, expect, test, vi } from "vitest";
import { DEFE } from "../src/index.js";
import { blobs } from "./support/blobs.js";

afterEach(() => vi.unstubAllGlobals());

test("a fit pauses on a timer where there is neither setImmediate nor MessageChannel", async () => {
  const { X, y } = blobs();
  const expected = JSON.stringify(await new DEFE().fit(X, y));
  // After this wait, the next fit's first step is due a pause.
  await new Promise((resolve) => setTimeout(resolve, 30));
  const timer = vi.fn(setTimeout);
  for (const [name, value] of Object.entries({
    setImmediate: undefined,
    MessageChannel: undefined,
    setTimeout: timer,
  })) {
    vi.stubGlobal(name, value);
  }
  expect(JSON.stringify(await new DEFE().fit(X, y))).toBe(expected);
  expect(timer).toHaveBeenCalled();
});
