import { element } from "./element.js";

/** The browser reads the address some time after the click, and does not say when. */
const MILLISECONDS_KEPT = 60_000;

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MILLISECONDS_KEPT);
}
