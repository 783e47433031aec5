import { range, rowOf } from "../../data/dense.js";
import type { Profile } from "../../data/profile.js";
import { finish } from "../../data/steps.js";
import { learnProfile } from "../../models/profile/learn.js";
import { withSpan } from "../../models/profile/span.js";
import { areSame, type Example, labelOf, type Memory, sampleOf, tableOf } from "./examples.js";

/** A profile needs no more examples than this, beside one of each other class. */
const MOST_EXAMPLES = 48;

/**
 * What a model knows of ordinary rows. It follows from a few examples that their hashes pick, so it is not saved, and most
 * changes leave it as it is. Each part is worked out when it is first needed.
 */
export class OnlineProfile {
  readonly #examples: readonly Example[];
  readonly #isGuarded: boolean;
  #plain: Profile | undefined;
  #whole: Profile | undefined;

  private constructor(examples: readonly Example[], isGuarded: boolean) {
    this.#examples = examples;
    this.#isGuarded = isGuarded;
  }

  /** `earlier` stands if the same examples would make it again. */
  static of({ examples, sums, classes }: Memory, isGuarded: boolean, earlier?: OnlineProfile): OnlineProfile {
    const sample = sampleOf(examples);
    const picked = sample.slice(0, MOST_EXAMPLES);
    const means = classes.flatMap((label, at) => (sums ? { label, values: rowOf(sums.means, at), hash: 0 } : []));
    const met = new Set(picked.map(labelOf));
    for (const example of [...sample, ...(sums ? means : examples)]) {
      if (!met.has(example.label)) picked.push(example);
      met.add(example.label);
    }
    return earlier && areSame(picked, earlier.#examples) ? earlier : new OnlineProfile(picked, isGuarded);
  }

  get plain(): Profile | undefined {
    this.#plain ??= finish(
      learnProfile(tableOf(this.#examples), range(this.#examples[0].values.length), this.#isGuarded),
    );
    return this.#plain;
  }

  /** The same with its span. */
  get whole(): Profile | undefined {
    this.#whole ??= finish(withSpan(this.plain, tableOf(this.#examples)));
    return this.#whole;
  }
}
