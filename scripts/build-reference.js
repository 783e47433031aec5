// Writes docs/reference/: the API from the source's doc comments, and the command from its own help. It needs a build.
// A public name with no comment fails it. With a folder as its argument, it writes there.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Application, ReflectionKind } from "typedoc";
import { createProgram } from "../dist/cli/program.js";

const [folder = "docs/reference"] = process.argv.slice(2);
const PAGES = { src: "evofeat", "docs/types": "types" };

function helpOf(command) {
  let text = "";
  command
    .configureOutput({ writeOut: (part) => (text += part), getOutHelpWidth: () => 120, getOutHasColors: () => false })
    .outputHelp();
  return `\`\`\`text\n${text.trimEnd()}\n\`\`\`\n`;
}

const program = await createProgram();
const verbs = program.commands.map((verb) => `## ${verb.name()}\n\n${helpOf(verb)}`);
mkdirSync(folder, { recursive: true });
writeFileSync(
  join(folder, "command.md"),
  ["# The command\n\nWritten by `npm run docs` from the command's own help.\n", helpOf(program), ...verbs].join("\n"),
);

/** Only a fit makes a model, so its constructor is not public. What a class inherits stands once, under its base. */
function isLeftOut({ kind, parent, inheritedFrom }) {
  if (!parent?.kindOf(ReflectionKind.Class)) return false;
  return kind === ReflectionKind.Constructor
    ? parent.name.endsWith("Model") || parent.flags.isAbstract
    : inheritedFrom !== undefined;
}

const app = await Application.bootstrapWithPlugins({ out: join(folder, "api") });
const project = await app.convert();
for (const reflection of Object.values(project.reflections))
  if (isLeftOut(reflection)) project.removeReflection(reflection);
for (const module of project.children) module.name = PAGES[module.name] ?? module.name.replace("src/", "evofeat-");
app.validate(project);
await app.generateOutputs(project);
if (app.logger.hasErrors() || app.logger.hasWarnings()) process.exitCode = 1;
