import { Arena } from "./arena.js";

/** Beside the largest single item, which always stays. */
const MOST_BUDGET_BYTES = 32 << 20;
/** Small models are quick to place again, so the budget is only room for this many like the largest. */
const ITEMS_KEPT = 64;
const LEAST_BUDGET_BYTES = 2 << 20;

/** A model's immutable data, and how it is laid out in memory. `place` returns its address. */
export interface Resident {
  readonly key: object;
  place(arena: Arena): number;
}

let shared: Arena | undefined;
let addresses = new WeakMap<object, number>();
let largest = 0;

/**
 * Lends the arena that keeps recently used models in memory, so that repeated predictions copy no model data.
 * When they outgrow the budget all are dropped, and those still in use return on their next call.
 * `work` is synchronous and does not call this again.
 */
export function withResidents<T>(residents: readonly Resident[], work: (arena: Arena, addresses: number[]) => T): T {
  shared ??= new Arena();
  const arena = shared;
  const budget = Math.min(MOST_BUDGET_BYTES, Math.max(LEAST_BUDGET_BYTES, ITEMS_KEPT * largest));
  if (arena.top > budget + largest) {
    arena.clear();
    addresses = new WeakMap();
    largest = 0;
  }
  const placed = residents.map(({ key, place }) => {
    let address = addresses.get(key);
    if (address === undefined) {
      const before = arena.top;
      address = place(arena);
      addresses.set(key, address);
      largest = Math.max(largest, arena.top - before);
    }
    return address;
  });
  const floor = arena.top;
  try {
    return work(arena, placed);
  } finally {
    arena.top = floor;
  }
}
