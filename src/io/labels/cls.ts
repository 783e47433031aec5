import { counted } from "../../data/errors.js";
import type { Settings } from "../read-log.js";
import { badFile, checkShape } from "../refusals.js";
import { linesOf, type Source } from "../source.js";
import { listed } from "../table/names.js";

/** GenePattern's file of labels: the counts, a comment that names the classes, then a label for each sample. */
export function isCls(source: Source, encoding?: string): boolean {
  const [first = "", second = ""] = filledLines(source, encoding);
  return (/^\d+\s+\d+\s+1$/.test(first) && second.startsWith("#")) || /^#\s*numeric$/i.test(first);
}

export function readCls(source: Source, { encoding, log }: Settings): string[] {
  const [first, second, ...rest] = filledLines(source, encoding);
  if (first.startsWith("#")) throw badFile("It is a CLS file of measurements. Give one that names classes.");
  const words = (text: string): string[] => text.normalize().split(text.includes("\t") ? /\s*\t\s*/ : /\s+/);
  const [samples, classes] = first.split(/\s+/).map(Number);
  const [names, labels] = [words(second.slice(1).trim()), rest.flatMap(words)];
  checkShape(labels.length, 1);
  const used = [...new Set(labels)];
  if (labels.length !== samples || names.length !== classes || used.length > classes) {
    throw badFile(
      `Its first line says ${counted(samples, "sample")} in ${counted(classes, "class", "classes")}, but it names ` +
        `${names.length} and has ${counted(labels.length, "label")} of ${counted(used.length, "kind")}. Correct it.`,
    );
  }
  if (used.every((label) => names.includes(label))) return labels;
  // GenePattern reads a number as a place among the names, and GSEA gives the names out in order of first use.
  const isNumbered = used.every((label) => /^\d+$/.test(label));
  if (isNumbered && used.some((label, at) => Number(label) - Number(used[0]) !== at || Number(used[0]) > 1)) {
    log.note(
      `The CLS file's numbers do not come in order, so programs differ on which is which of ${listed(names)}. ` +
        "The labels stay numbers. To have names, write them in place of the numbers.",
    );
    return labels;
  }
  const nameOf = new Map(used.map((label, at) => [label, names[at]]));
  return labels.map((label) => nameOf.get(label) as string);
}

function* filledLines(source: Source, encoding?: string): Generator<string> {
  for (const { text } of linesOf(source, encoding)) if (text.trim() !== "") yield text.trim();
}
