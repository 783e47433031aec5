import { element } from "./element.js";

/** The browser reads the address some time after the click, and does not say when. */
const MILLISECONDS_KEPT = 60_000;
/** Of a file's name, which file systems limit. */
const LONGEST_PART = 60;

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MILLISECONDS_KEPT);
}

/** "table-befe-model.json", from the data's name and what the file holds. */
export function fileName([data, ...rest]: readonly string[], extension: string): string {
  const parts = [data.replace(/(\.[a-z]{2,4})(\.gz)?$/i, ""), ...rest].map((part) =>
    [...part.toLowerCase()].slice(0, LONGEST_PART).join(""),
  );
  return `${parts
    .join(" ")
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join("-")}.${extension}`;
}
