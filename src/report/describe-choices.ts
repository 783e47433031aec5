import type { Compared } from "../evaluation/compare.js";
import { summarizeChoices } from "../evaluation/describe-choice.js";
import { readable } from "./subject.js";

/** What the words in the names of AutoClassifier's members stand for. */
const GLOSSARY: Readonly<Record<string, string>> = {
  raw: "the values as they are",
  roots: "their square roots, with informative columns weighted up",
  squashed: "extreme values drawn in, with a few strong columns weighted up",
  ranks: "each value's rank within its row",
  gradients: "the directions of a picture's edges",
  derivative: "the slope of a normalised curve",
  convolutions: "local shapes, wherever they lie along a curve",
  sharp: "nearly all weight on the strongest columns",
  rbf: "curved boundaries between the classes",
};

/** What the methods that choose for themselves chose, as sentences, and what the names in them mean. */
export function describeChoicesOf(methods: readonly Compared[]): string[] {
  return methods.flatMap(({ name, folds }) => {
    const splits = folds.map(({ choices }) => choices);
    const sentences = summarizeChoices(splits).map((text) => readable(`${name}: ${text}`));
    const members = splits
      .flat()
      .filter((choice) => choice.kind === "member" && sentences.some((text) => text.includes(choice.name)));
    const words = new Set(members.flatMap((member) => member.name.match(/\w+/g) ?? []));
    const meanings = Object.entries(GLOSSARY).flatMap(([word, meaning]) =>
      words.has(word) ? `“${word}” is ${meaning}` : [],
    );
    return meanings.length === 0 ? sentences : [...sentences, `Here ${meanings.join("; ")}.`];
  });
}
