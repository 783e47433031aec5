// The AO search in careful typed-array JS: the same operators, and children scored from their difference to a parent.
import { argmax } from "../../src/data/dense.js";
import type { Random } from "../../src/data/random.js";
import { tournament } from "../../src/evolution/tournament.js";
import { AVERAGE_TOURNAMENT, randomSlicing } from "../../src/methods/slicing/slice-population.js";

interface Scored {
  readonly labels: Uint8Array;
  /** Each slice's summed relevance and redundancy. */
  readonly sums: Float64Array;
  mean: number;
}

export class SliceSearch {
  readonly #matrix: Float32Array;
  readonly #relevance: Float64Array;
  readonly #slices: number;
  /** For each slice, the columns that stayed, came and left. */
  readonly #lists: Int32Array;
  readonly #ends: Int32Array;
  readonly #shared: Int32Array;
  readonly #names: Int32Array;

  constructor(triangle: Float64Array, relevance: Float64Array, slices: number) {
    const size = relevance.length;
    const matrix = new Float32Array(size * size);
    for (let i = 0, at = 0; i < size; i++) {
      for (let j = 0; j <= i; j++, at++) {
        matrix[i * size + j] = triangle[at];
        matrix[j * size + i] = triangle[at];
      }
    }
    this.#matrix = matrix;
    this.#relevance = relevance;
    this.#slices = slices;
    this.#lists = new Int32Array(3 * slices * size);
    this.#ends = new Int32Array(3 * slices);
    this.#shared = new Int32Array(slices * slices);
    this.#names = new Int32Array(slices);
  }

  place(labels: Uint8Array): Scored {
    const scored = { labels, sums: new Float64Array(2 * this.#slices), mean: 0 };
    this.#score(scored, scored);
    return scored;
  }

  /** The best mean φ found. */
  evolve(populationSize: number, generations: number, random: Random): number {
    const fresh = (): Scored => this.place(randomSlicing(this.#relevance.length, this.#slices, random));
    let parents = Array.from({ length: populationSize }, fresh);
    let children: Scored[] = parents.map(({ labels, sums }) => ({
      labels: labels.slice(),
      sums: sums.slice(),
      mean: 0,
    }));
    for (let generation = 1; generation < generations; generation++) {
      const fitness = parents.map(({ mean }) => mean);
      for (let at = 1; at < populationSize; at++) {
        const first = parents[tournament(fitness, AVERAGE_TOURNAMENT, random)];
        const second = random.fraction() < 0.8 ? parents[tournament(fitness, AVERAGE_TOURNAMENT, random)] : first;
        this.#breed(first.labels, second.labels, children[at].labels, random);
        this.#score(children[at], first);
      }
      const elite = argmax(fitness);
      [children[0], parents[elite]] = [parents[elite], children[0]];
      [parents, children] = [children, parents];
    }
    return Math.max(...parents.map(({ mean }) => mean));
  }

  #breed(first: Uint8Array, second: Uint8Array, child: Uint8Array, random: Random): void {
    const [slices, shared, names] = [this.#slices, this.#shared.fill(0), this.#names.fill(-1)];
    const size = child.length;
    if (first === second) child.set(first);
    else {
      for (let j = 0; j < size; j++) shared[first[j] * slices + second[j]]++;
      for (let s = 0; s < slices; s++) {
        let best = names.indexOf(-1);
        for (let t = 0; t < slices; t++)
          if (names[t] < 0 && shared[s * slices + t] > shared[s * slices + best]) best = t;
        names[best] = s;
      }
      for (let j = 0, coins = 0; j < size; j++) {
        if ((j & 31) === 0) coins = random.bits() | 0;
        child[j] = first[j] ^ ((first[j] ^ names[second[j]]) & -((coins >> j) & 1));
      }
    }
    const gap = (): number => Math.floor(Math.log(1 - random.fraction()) / Math.log1p(-1 / size));
    for (let j = gap(); j < size; j += 1 + gap()) child[j] = (child[j] + 1 + random.below(slices - 1)) % slices;
  }

  #score(child: Scored, parent: Scored): void {
    const [lists, ends, size] = [this.#lists, this.#ends, this.#relevance.length];
    const [now, before] = [child.labels, parent.labels];
    for (let k = 0; k < ends.length; k++) ends[k] = k * size;
    for (let j = 0; j < size; j++) {
      lists[ends[3 * now[j] + +(now[j] !== before[j])]++] = j;
      if (now[j] !== before[j]) lists[ends[3 * before[j] + 2]++] = j;
    }
    let total = 0;
    for (let s = 0; s < this.#slices; s++) {
      const stayed = 3 * s * size;
      const came = stayed + size;
      const left = came + size;
      const stayedEnd = ends[3 * s];
      const cameEnd = ends[3 * s + 1];
      const leftEnd = ends[3 * s + 2];
      let relevant = this.#relevant(came, cameEnd);
      let redundant = this.#within(came, cameEnd) + 2 * this.#between(came, cameEnd, stayed, stayedEnd);
      if (child !== parent && 5 * (leftEnd - left) < 2 * (stayedEnd - stayed)) {
        relevant += parent.sums[2 * s] - this.#relevant(left, leftEnd);
        redundant += parent.sums[2 * s + 1] - this.#within(left, leftEnd);
        redundant -= 2 * this.#between(left, leftEnd, stayed, stayedEnd);
      } else {
        relevant += this.#relevant(stayed, stayedEnd);
        redundant += this.#within(stayed, stayedEnd);
      }
      child.sums[2 * s] = relevant;
      child.sums[2 * s + 1] = redundant;
      total += ((stayedEnd - stayed + cameEnd - came) * relevant) / redundant;
    }
    child.mean = total / this.#slices;
  }

  #relevant(from: number, to: number): number {
    let total = 0;
    for (let at = from; at < to; at++) total += this.#relevance[this.#lists[at]];
    return total;
  }

  #within(from: number, to: number): number {
    let total = 0;
    for (let at = from; at < to; at += 4) {
      const next = Math.min(at + 4, to);
      total += this.#between(at, next, at, next) + 2 * this.#between(at, next, next, to);
    }
    return total;
  }

  #between(from: number, to: number, otherFrom: number, otherTo: number): number {
    const matrix = this.#matrix;
    const lists = this.#lists;
    const size = this.#relevance.length;
    let total = 0;
    let at = from;
    for (; at + 4 <= to; at += 4) {
      const a = Math.imul(lists[at], size);
      const b = Math.imul(lists[at + 1], size);
      const c = Math.imul(lists[at + 2], size);
      const d = Math.imul(lists[at + 3], size);
      for (let other = otherFrom; other < otherTo; other++) {
        const j = lists[other];
        total += matrix[a + j] + matrix[b + j] + (matrix[c + j] + matrix[d + j]);
      }
    }
    for (; at < to; at++) {
      const a = lists[at] * size;
      for (let other = otherFrom; other < otherTo; other++) total += matrix[a + lists[other]];
    }
    return total;
  }
}
