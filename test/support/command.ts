import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";

export const commandPath = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Runs the built command in a folder. Arguments are split at blanks, except those given after the line. */
export function commandIn(cwd) {
  return (line, ...more) => {
    const words = [...line.split(" ").filter(Boolean), ...more];
    return spawnSync(process.execPath, [commandPath, ...words], { cwd, encoding: "utf8" });
  };
}

export const csvRows = (text) => Papa.parse(text.trimEnd(), { delimiter: "," }).data;

/** 24 rows of three classes. Only the column `signal` tells them apart. */
export const seeds = [
  ["id", "noise", "signal", "wobble", "kind"],
  ...Array.from({ length: 24 }, (_, at) => [
    `r${at}`,
    ((at * 7) % 8) / 4,
    10 * (at % 3) + (at % 4) / 8,
    at >> 3,
    "abc"[at % 3],
  ]),
];

export const toCsv = (rows, delimiter = ",") => Papa.unparse(rows, { delimiter });
