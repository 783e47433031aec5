// Embeds the report's page, Observable Plot included, in src/report/generated/, so that users never install Plot.
import { mkdirSync, writeFileSync } from "node:fs";
import { bundle, VERSION } from "./bundle.js";

const script = await bundle("src/report/page/main.ts", { define: { VERSION } });
const style = await bundle("src/report/page/style.css");
// Either would end or confuse the script element that holds the code.
if (/<\/script|<!--/i.test(script.code)) throw new Error("The report's script cannot be placed inside HTML.");

mkdirSync("src/report/generated", { recursive: true });
writeFileSync(
  "src/report/generated/page.ts",
  `export const script: string = ${JSON.stringify(script.code)};\nexport const style: string = ${JSON.stringify(style.code)};\n`,
);
