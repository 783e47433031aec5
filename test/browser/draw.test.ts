import { expect } from "vitest";
import { Random } from "../../src/data/random.js";
import { openPage, serve, testInChromium } from "../support/chromium.js";
import { root } from "../support/consumer.js";

const ring = (corners, turns = 1) =>
  Array.from({ length: corners + 1 }, (_, at) => {
    const angle = (2 * Math.PI * turns * at) / corners;
    return [Math.sin(angle), -Math.cos(angle)];
  });

/** Each shape's strokes, as corners between −1 and 1. */
const SHAPES = {
  circle: [ring(12)],
  triangle: [ring(3)],
  zigzag: [[-1, -0.5, 0, 0.5, 1].map((x, at) => [x, at % 2 ? 0.6 : -0.6])],
  cross: [0, 1].map((axis) => [-1, 1].map((end) => [0, 0].with(axis, end))),
};

async function openPad(options?) {
  const { page, errors, requests } = await openPage(`${await serve(root)}examples/draw.html`, options);
  const random = new Random(1, "hand");
  const wobble = (size) => size * (2 * random.fraction() - 1);
  /** Draws a shape as an unsteady hand would, at any size and place, and gives the page's guess. */
  const draw = async (shape) => {
    const { x, y, width } = await page.locator("canvas").boundingBox();
    const [size, left, top] = [0.3 + wobble(0.08), 0.5 + wobble(0.05), 0.5 + wobble(0.05)];
    for (const stroke of SHAPES[shape]) {
      for (const [at, [across, down]] of stroke.entries()) {
        const point = [left + size * (across + wobble(0.1)), top + size * (down + wobble(0.1))];
        await page.mouse.move(x + width * point[0], y + width * point[1]);
        if (at === 0) await page.mouse.down();
      }
      await page.mouse.up();
    }
    return page.locator("output").textContent();
  };
  const press = (name) => page.getByRole("button", { name }).click();
  const guess = async (shape) => {
    await press("Clear");
    return draw(shape);
  };
  const teachNew = async (name) => {
    await page.getByLabel("Name of a new shape").fill(name);
    await press("Teach");
  };
  return { page, errors, requests, draw, press, guess, teachNew };
}

testInChromium("the drawing page learns, is corrected, admits ignorance, and remembers", async () => {
  const { page, errors, requests, draw, press, guess, teachNew } = await openPad();
  await press("This is a circle");
  expect(await page.locator("#note").textContent()).toBe("Draw something first.");

  // It has not been shown a triangle yet, so its first guess is wrong, and teaching corrects it.
  expect(await draw("circle")).toBe("What is this?");
  await press("This is a circle");
  expect(await draw("triangle")).toBe("circle, perhaps");
  await press("This is a triangle");
  expect(await page.locator("output").textContent()).toBe("Draw a shape");
  const known = ["circle", "triangle", "zigzag"];
  for (const shape of [...known, ...known, ...known, ...known]) {
    await draw(shape);
    await press(`This is a ${shape}`);
  }
  for (const shape of known) expect(await guess(shape)).toMatch(new RegExp(`^${shape}, \\d+%`));

  expect(await guess("cross")).toBe("I don't know this shape");
  const name = "<b>cross</b>";
  await teachNew(name);
  for (let more = 0; more < 2; more++) {
    await draw("cross");
    await press(`This is a ${name}`);
  }
  await page.reload();
  expect(await page.locator(".teach").last().textContent()).toBe(`This is a ${name} (3 seen)`);
  expect(await guess("cross")).toContain(name);
  await press(`Forget ${name}`);
  expect(await page.locator("output").textContent()).toBe("I don't know this shape");

  await press("Forget everything");
  expect(await page.locator("output").textContent()).toBe("What is this?");
  expect(requests.filter((url) => !/\/(examples|dist)\/|favicon/.test(url))).toEqual([]);
  expect(errors).toEqual([]);
});

testInChromium("on a phone it fits the screen with a long name, and a mere dot is no drawing", async () => {
  const { page, errors, draw, teachNew } = await openPad({ viewport: { width: 390, height: 800 } });
  await page.locator("canvas").click();
  expect(await page.locator("output").textContent()).toBe("Draw a shape");
  await draw("cross");
  await teachNew("w".repeat(40));
  await page.locator("canvas").scrollIntoViewIfNeeded();
  expect(await draw("cross")).toMatch(/^w+, perhaps/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  expect(errors).toEqual([]);
});
