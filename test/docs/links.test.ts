import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { manifest } from "../support/consumer.js";
import { handWritten, pages } from "../support/manual.js";

const read = (path) => readFileSync(path, "utf8");

/** A page's anchors. A heading that comes again gets a number. */
function anchorsOf(path) {
  const slugs = [...read(path).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
  const numbered = slugs.map((slug, at) => {
    const earlier = slugs.slice(0, at).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
  return new Set([...numbered, ...[...read(path).matchAll(/<a id="([^"]*)"/g)].map(([, id]) => id)]);
}

const anchors = new Map(pages.map((path) => [path, anchorsOf(path)]));
const linksOf = (path) =>
  [...read(path).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([text, file, anchor]) => ({
    text,
    target: file === "" ? path : join(dirname(path), file),
    anchor,
  }));

test.each(pages)("the links of %s lead somewhere", (path) => {
  const broken = linksOf(path).filter(({ target, anchor }) =>
    anchor === undefined ? !existsSync(target) : !anchors.get(target)?.has(anchor),
  );
  expect(broken.map(({ text }) => text)).toEqual([]);
});

test("every page can be reached from the README", () => {
  const reached = new Set(["README.md"]);
  for (const path of reached) for (const { target } of linksOf(path)) if (anchors.has(target)) reached.add(target);
  expect(handWritten.filter((path) => !reached.has(path))).toEqual([]);
});

test("the scripts that the pages name exist, and know the parts that are asked of them", () => {
  const commands = handWritten.flatMap((path) => [
    ...read(path).matchAll(/(?:npm run|npx tsx) ([\w:./-]+)(?: --? ([^`\n]*))?/g),
  ]);
  expect(commands.length).toBeGreaterThan(10);
  for (const [command, name, words = ""] of commands) {
    const script = manifest.scripts[name] ?? name;
    expect(name in manifest.scripts || existsSync(name), command).toBe(true);
    const [entry] = script.match(/bench\/\S+\.ts/) ?? [];
    for (const part of entry ? words.split(" ").filter((word) => /^[a-z-]+$/.test(word)) : [])
      expect(read(entry), command).toMatch(new RegExp(`\\b${part.replace("--", "")}\\b`));
  }
});
