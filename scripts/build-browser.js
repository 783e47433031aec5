// Writes the one-file bundle for pages with no bundler: the main entry point and createWorkers, with ml-matrix inside.
import { writeFileSync } from "node:fs";
import { bundle } from "./bundle.js";

const name = "evofeat.browser.js";
const { code, map } = await bundle("src/workers/browser.ts", { format: "esm", sourcemap: "external" });
writeFileSync(`dist/${name}`, `${code}//# sourceMappingURL=${name}.map\n`);
writeFileSync(`dist/${name}.map`, map);
