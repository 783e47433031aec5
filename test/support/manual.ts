import { execFile } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { consumer } from "./consumer.js";

const MAKE_STUDIES = "node_modules/evofeat/examples/make-studies.js";

export const pages = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs", { recursive: true }).map((file) => join("docs", file)),
].filter((path) => path.endsWith(".md"));
export const handWritten = pages.filter((path) => !path.startsWith("docs/reference"));

/** A page's fenced blocks, each with the text block that follows it, which shows some of what it prints. */
export function samplesOf(path) {
  const blocks = [...readFileSync(path, "utf8").matchAll(/^```(\w+)\n(.*?)\n```$/gms)];
  return blocks
    .map(([, language, code], at) => ({
      language,
      code,
      shown: blocks[at + 1]?.[1] === "text" ? blocks[at + 1][2].split("\n") : [],
    }))
    .filter(({ language, code }) => language !== "text" && !code.startsWith("npm "));
}

/** Runs a page's samples in order, in a new project that has the built package and the guide's made-up files. */
export async function workThrough(path) {
  const cwd = consumer();
  async function node(...words) {
    const { stdout, stderr } = await promisify(execFile)(process.execPath, words, { cwd });
    return stderr + stdout;
  }
  async function command(line) {
    const [program, first, ...words] = line.split(/ +/);
    if (program === "cp") return copyFileSync(join(cwd, first), join(cwd, basename(first)));
    return node(program === "npx" ? "node_modules/evofeat/dist/cli/main.js" : first, ...words);
  }
  await node(MAKE_STUDIES);
  const samples = [];
  for (const sample of samplesOf(path)) {
    let printed = "";
    if (sample.language === "sh")
      for (const line of sample.code.replaceAll("\\\n", "").split("\n")) printed += (await command(line)) ?? "";
    else writeFileSync(join(cwd, `index.${sample.language}`), sample.code);
    if (sample.language === "js") printed = await node("index.js");
    samples.push({ ...sample, printed });
  }
  return { cwd, samples, read: (name) => readFileSync(join(cwd, name), "utf8") };
}
