import type { Compared } from "../evaluation/compare.js";
import { summarizeChoices } from "./choice-sentences.js";
import { readable } from "./subject.js";

/** What the words in the names of the automatic estimators' members stand for. */
const GLOSSARY: Readonly<Record<string, string>> = {
  raw: "the values as they are",
  roots: "square roots of the values, on one scale",
  squashed: "extreme values drawn in",
  ranks: "each value's rank within its row",
  gradients: "the directions of a picture's edges",
  derivative: "the slope of a curve",
  convolutions: "local shapes, wherever they lie along a curve",
  sharp: "nearly all weight on the strongest columns",
  rbf: "a curved fit",
  mean: "the same answer for every row",
  unit: "each row brought to one length",
  series: "shapes, rhythms and levels along a series",
  picture: "a picture's edges, small patches and colours",
  wide: "one that bends only slightly",
  snv: "each curve brought to one level and size",
  second: "the slope of that slope",
  correlated: "nearly all weight on the columns that follow the target",
  weighted: "a learned weight for each band",
  slices: "one band alone, numbered along the axis",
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
