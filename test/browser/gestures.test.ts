import { expect } from "vitest";
import { Random } from "../../src/data/random.js";
import { openPage, serve, testInChromium } from "../support/chromium.js";
import { root } from "../support/consumer.js";

const ring = (turn) => (share) => [Math.sin(2 * Math.PI * turn * share), -Math.cos(2 * Math.PI * share)];
const PATHS = {
  clockwise: ring(1),
  anticlockwise: ring(-1),
  wave: (share) => [2 * share - 1, 0.5 * Math.sin(4 * Math.PI * share)],
};

testInChromium("the gestures page learns three paths from three strokes each, at any size and speed", async () => {
  const { page, errors } = await openPage(`${await serve(root)}examples/gestures.html`);
  const random = new Random(1, "hand");
  const stroke = async (name) => {
    const { x, y, width } = await page.locator("canvas").boundingBox();
    const [size, points] = [0.15 + 0.2 * random.fraction(), 12 + random.below(20)];
    for (let at = 0; at <= points; at++) {
      const [across, down] = PATHS[name](at / points).map((value) => 0.5 + size * (value + 0.15 * random.fraction()));
      await page.mouse.move(x + width * across, y + width * down);
      if (at === 0) await page.mouse.down();
    }
    await page.mouse.up();
  };
  for (let round = 0; round < 3; round++) {
    for (const name of Object.keys(PATHS)) {
      await stroke(name);
      if (name === "wave") {
        await page.getByLabel("Name of a new gesture").fill(round === 0 ? "wave" : "Wave");
        await page.getByRole("button", { name: "Teach" }).click();
      } else await page.getByRole("button", { name: `This is “${name}”` }).click();
    }
  }
  await page.getByText("Learned from 9 examples.").waitFor();
  for (const name of [...Object.keys(PATHS), ...Object.keys(PATHS)]) {
    await stroke(name);
    expect(await page.locator("output").textContent()).toMatch(new RegExp(`^${name}, \\d+%$`));
  }
  await page.getByRole("button", { name: "Undo the last example" }).click();
  await page.getByText("Learned from 8 examples.").waitFor();
  expect(errors).toEqual([]);
});
