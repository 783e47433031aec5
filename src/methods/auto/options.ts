import { show } from "../../data/errors.js";
import { autoOr, integer, type Rules, seed } from "../../data/options.js";
import { DEFAULT_SEED } from "../../data/random.js";
import type { Recipe } from "./recipe.js";

/** What both automatic estimators take. */
export interface AutoOptions<Name extends string> {
  /** A list of those to try. The default, "auto", tries those that suit the table. */
  representations?: "auto" | readonly Name[];
  /** The bootstrap samples of held-out rows, each of which picks members. Default 60. */
  bags?: number;
  /** The most members that are kept. Fewer make a smaller and quicker model. Default 6, and 8 for numbers. */
  maxMembers?: number;
  /** Draws the folds, the bags and any random features. Default 0. */
  seed?: number;
}

export type AutoSettings<Name extends string> = Required<AutoOptions<Name>>;

export type AutoResolved<Name extends string> = AutoSettings<Name> & { readonly representations: readonly Name[] };

export function autoRules<Name extends string>(recipes: Readonly<Record<Name, Recipe>>): Rules<AutoOptions<Name>> {
  const names = Object.keys(recipes);
  return {
    representations: autoOr({
      expected: `a list of some of ${names.map(show).join(", ")}`,
      accepts: (value) => Array.isArray(value) && value.length > 0 && [...value].every((name) => names.includes(name)),
    }),
    bags: integer(1, 10_000),
    maxMembers: integer(1),
    seed,
  };
}

/** The checked options, with the defaults filled in. */
export function autoSettings<Name extends string>(
  { representations = "auto", ...named }: AutoOptions<Name>,
  maxMembers: number,
): AutoSettings<Name> {
  return {
    representations: representations === "auto" ? "auto" : Object.freeze([...new Set(representations)]),
    bags: 60,
    maxMembers,
    seed: DEFAULT_SEED,
    ...named,
  };
}
