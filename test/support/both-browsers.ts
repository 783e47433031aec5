// The same steps in Chromium and in Firefox. Their drivers differ, but both can run a function in the page, click, type and press keys.
import { openPage, testInChromium } from "./chromium.js";
import { openInFirefox, testInFirefox } from "./firefox.js";

export function testInBoth(name, body) {
  testInChromium(`${name}, in Chromium`, () => body(openPage), 180_000);
  testInFirefox(`${name}, in Firefox`, () => body(openInFirefox), 180_000);
}

export const textOf = (page, selector) => page.$eval(selector, (node) => node.textContent);

/** Waits until some element of the selector has the text. */
export async function sees(page, selector, text) {
  const has = ([own, wanted]) =>
    [...document.querySelectorAll(own)].some((node) => node.checkVisibility() && node.textContent.includes(wanted));
  for (let tries = 0; !(await page.evaluate(has, [selector, text])); tries++) {
    if (tries === 600)
      throw new Error(
        `No ${selector} has "${text}". The page says: ${await page.$eval("body", (body) => body.textContent.slice(0, 1500))}`,
      );
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/** Drops files, given as text or bytes by name, on an element. */
export function dropOn(page, selector, files) {
  const entries = Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]);
  return page.evaluate(
    ([target, own]) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of own) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.querySelector(target).dispatchEvent(
        Object.defineProperty(new Event("drop", { bubbles: true, cancelable: true }), "dataTransfer", {
          value: dataTransfer,
        }),
      );
    },
    [selector, entries],
  );
}

export async function press(page, text) {
  await sees(page, "button:not([aria-disabled=true], :disabled)", text);
  await page.$$eval(
    "button",
    (buttons, wanted) =>
      buttons.find((button) => button.checkVisibility() && button.textContent.includes(wanted)).click(),
    text,
  );
}
