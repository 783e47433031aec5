export const DEFAULT_SEED = 0;

/**
 * A seeded stream (sfc32) in integer arithmetic, so the same on every engine. Each purpose names its own stream, such
 * as `new Random(seed, "replicate", 3)`, so no result depends on the order in which tasks run.
 */
export class Random {
  // Signed from the start, so that the engine holds them as integers.
  #a = 0x9e3779b9 | 0;
  #b = 0x243f6a88;
  #c = 0xb7e15162 | 0;
  #counter = 1;

  constructor(seed: number, ...path: readonly (string | number)[]) {
    for (const character of [seed, ...path].join("/")) {
      this.#a ^= character.charCodeAt(0);
      for (let round = 0; round < 3; round++) this.bits();
    }
    for (let round = 0; round < 12; round++) this.bits();
  }

  /** 32 random bits, unsigned. */
  bits(): number {
    const result = (((this.#a + this.#b) | 0) + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + result) | 0;
    return result >>> 0;
  }

  /** Uniform in [0, 1). */
  fraction(): number {
    return this.bits() / 0x1_0000_0000;
  }

  /** Uniform in 0 … count − 1. */
  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  /** Shuffles in place, and returns the same list. */
  shuffle<List extends { length: number; [index: number]: unknown }>(list: List): List {
    for (let i = list.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      [list[i], list[j]] = [list[j], list[i]];
    }
    return list;
  }
}
