import { createRequire } from "node:module";
import { Command } from "commander";
import { withExamples } from "./flags.js";

interface Verb {
  readonly description: string;
  /** Gives the function that adds the verb's arguments, options and action. */
  load(): Promise<(command: Command) => void>;
}

const VERBS: Readonly<Record<string, Verb>> = {
  evaluate: {
    description: "compare methods on held-out rows",
    load: async () => (await import("./evaluate.js")).defineEvaluate,
  },
  fit: {
    description: "fit a method on all the rows, and save the model",
    load: async () => (await import("./fit.js")).defineFit,
  },
  predict: {
    description: "give new rows a class, or a number with its interval, as CSV",
    load: async () => (await import("./apply.js")).definePredict,
  },
  transform: {
    description: "extract a saved model's features, as CSV",
    load: async () => (await import("./apply.js")).defineTransform,
  },
  search: {
    description: "for each query, list the rows of a gallery that most likely share its class, as CSV",
    load: async () => (await import("./search.js")).defineSearch,
  },
  select: {
    description: "pick the most informative columns, and give their statistics, as CSV",
    load: async () => (await import("./select.js")).defineSelect,
  },
  verify: {
    description: "check the Wasm kernels against ml-matrix, on this machine",
    load: async () => (await import("./verify.js")).defineVerify,
  },
};

/** Loading a verb takes longer than starting Node, so only those among the command line's `words` are defined. */
export async function createProgram(words: readonly string[] = Object.keys(VERBS)): Promise<Command> {
  const program = new Command("evofeat")
    .description("Learn from tables and images with many columns and few labelled rows.")
    .version(createRequire(import.meta.url)("../../package.json").version)
    .showHelpAfterError("Add --help for the options and examples.")
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .exitOverride();
  for (const [name, { description, load }] of Object.entries(VERBS)) {
    const command = program.command(name).description(description);
    if (words.includes(name)) (await load())(command);
  }
  return withExamples(program, [
    "evaluate table.csv --label diagnosis --report report.html",
    "fit faces/ --method befe --out model.json",
    "predict model.json new-faces/",
  ]);
}
