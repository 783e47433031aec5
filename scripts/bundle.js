// What the build scripts share: esbuild for browsers, with the licences of the packages that it takes in.
import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";

const COPYRIGHT = /^\s*Copyright (\(c\)|©|\d).*$/gim;

/** For esbuild's `define`: the report names the release that made it. */
export const VERSION = JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version);

/** Bundles one entry point. Gives its code, which ends with the licences, and its source map if one was asked for. */
export async function bundle(entry, options = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    outdir: "dist",
    bundle: true,
    minify: true,
    target: "es2022",
    metafile: true,
    write: false,
    ...options,
  });
  const isMap = ({ path }) => path.endsWith(".map");
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  const used = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path);
  return { code: outputFiles.find((file) => !isMap(file)).text + licences(used), map: outputFiles.find(isMap)?.text };
}

/** Each licence's terms once, below the packages and copyright lines that they cover. */
function licences(paths) {
  const holders = new Map();
  for (const folder of new Set(paths.flatMap((path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []))) {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file === undefined ? `Licence: ${license}` : readFileSync(`${folder}/${file}`, "utf8");
    const terms = text.replace(COPYRIGHT, "").replace(/\s+/g, " ").trim();
    const copyright = (text.match(COPYRIGHT) ?? []).map((line) => line.trim());
    holders.set(terms, [...(holders.get(terms) ?? []), [name, ...copyright].join(". ")]);
  }
  const notices = [...holders].map(([terms, names]) => [...names, terms].join("\n").replaceAll("*/", "* /"));
  return notices.length === 0 ? "" : `/*! Bundled packages\n\n${notices.join("\n\n")}\n*/\n`;
}
