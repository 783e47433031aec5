import { createRequire } from "node:module";
import { Command } from "commander";
import { addPredict, addTransform } from "./apply.js";
import { addEvaluate } from "./evaluate.js";
import { addFit } from "./fit.js";
import { withExamples } from "./flags.js";
import { addSearch } from "./search.js";
import { addSelect } from "./select.js";
import { addVerify } from "./verify.js";

export function createProgram(): Command {
  const program = new Command("evofeat")
    .description("Learn from tables and images with many columns and few labelled rows.")
    .version(createRequire(import.meta.url)("../../package.json").version)
    .showHelpAfterError("Add --help for the options and examples.")
    .exitOverride();
  for (const add of [addEvaluate, addFit, addPredict, addTransform, addSearch, addSelect, addVerify]) add(program);
  return withExamples(program, [
    "evaluate table.csv --label diagnosis --report report.html",
    "fit faces/ --method befe --out model.json",
    "predict model.json new-faces/",
  ]);
}
