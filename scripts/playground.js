// Builds the playground as static files in playground/dist/, and serves them unless given --build.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { context } from "esbuild";
import { bundle, VERSION } from "./bundle.js";

const { values } = parseArgs({
  options: { build: { type: "boolean" }, out: { type: "string", default: "playground/dist" } },
});
const { build, out } = values;

// The worker and the sample travel inside the page's script, so nothing is fetched once that has loaded.
const worker = await bundle("playground/worker.ts", { loader: { ".npz": "base64" } });
const main = await bundle("playground/main.ts", { define: { VERSION, WORKER_SOURCE: JSON.stringify(worker.code) } });
const style = await bundle("playground/style.css");

mkdirSync(out, { recursive: true });
writeFileSync(
  `${out}/main.js`,
  `${main.code}/*! The sample\n\n${readFileSync("examples/fashion-sample.LICENSE", "utf8")}*/\n`,
);
writeFileSync(`${out}/style.css`, style.code);
copyFileSync("playground/index.html", `${out}/index.html`);

if (build) console.log(`The playground is in ${out}.`);
else {
  const { port } = await (await context({})).serve({ servedir: out, host: "127.0.0.1" });
  console.log(`The playground is at http://127.0.0.1:${port}/. Ctrl-C stops it.`);
}
