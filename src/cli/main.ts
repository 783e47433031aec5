#!/usr/bin/env node
import { CommanderError } from "commander";
import { EvofeatError } from "../data/errors.js";
import { createProgram } from "./program.js";

const [BAD_DATA, BAD_USAGE] = [1, 2];

// Ctrl-C has no handler on purpose: the system then stops the process at once, even inside a kernel.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen enough.
  if (error.code === "EPIPE") return;
  console.error(`evofeat: Cannot write the output: ${error.message}.`);
  process.exit(BAD_DATA);
});

try {
  await (await createProgram(process.argv.slice(2))).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  else if (error instanceof EvofeatError) {
    console.error(`evofeat: ${error.message}`);
    process.exitCode = error.code === "INVALID_OPTION" ? BAD_USAGE : BAD_DATA;
  } else throw error;
}
