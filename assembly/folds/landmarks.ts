// Groups of neighbouring rows, from the inner products of all rows: row-major f64, `side` a side.
import { addScaled, bytesOf } from "../algebra/vector";

/** Counts have many equal distances. Those this near count as equal, so that rounding does not choose among them. */
const TIE: f64 = 1e-10;
/** A squared distance below this part of the two squared lengths is only rounding. */
const ROUNDING: f64 = 1e-10;

function squaredDistance(products: usize, side: i32, first: i32, second: i32): f64 {
  const lengths =
    load<f64>(products + bytesOf(first * (side + 1))) + load<f64>(products + bytesOf(second * (side + 1)));
  const squared = lengths - 2 * load<f64>(products + bytesOf(first * side + second));
  return squared > ROUNDING * lengths ? squared : 0;
}

/** Writes the squared distances that are not 0, among `count` of the rows (i32), and gives their number. */
export function pairDistances(products: usize, side: i32, rows: usize, count: i32, distances: usize): i32 {
  let found = 0;
  for (let i = 1; i < count; i++) {
    for (let j = 0; j < i; j++) {
      const distance = squaredDistance(products, side, load<i32>(rows + 4 * i), load<i32>(rows + 4 * j));
      store<f64>(distances + bytesOf(found), distance);
      found += <i32>(distance > 0);
    }
  }
  return found;
}

/**
 * Puts `count` of the rows (i32) in groups of `size`, numbered from `firstGroup` in `groupOf` (i32), and gives the next
 * free number. The row farthest from the rest goes first, with its nearest. A copy of one of those is used up with it,
 * and joins no group: its squared distance is at most `near` times that of the first row's neighbour of rank `copyRank`.
 * The last rows join their nearest groups. Where no group could be made, they are listed in `work`, with −1 after them.
 * `work` holds 24·(count + 1) bytes.
 */
export function groupNeighbours(
  products: usize,
  side: i32,
  rows: usize,
  count: i32,
  size: i32,
  near: f64,
  copyRank: i32,
  firstGroup: i32,
  groupOf: usize,
  work: usize,
): i32 {
  // `work` holds the rows of the group being made, and after them the rows that are still free.
  const numbers = work + bytesOf(count + 1);
  sortByRemoteness(products, side, rows, count, numbers, work);
  let group = firstGroup;
  let left = count;
  while (left >= size) {
    const seed = load<i32>(work);
    const limit = near * distanceOfRank(products, side, seed, rows, count, min(copyRank, count - 1), numbers);
    let taken = 0;
    for (; taken < size && taken < left; taken++) {
      const free = work + 4 * taken;
      left = taken + takeNearest(products, side, seed, free, left - taken, limit);
    }
    if (taken < size) break;
    for (let at = 0; at < size; at++) store<i32>(groupOf + 4 * load<i32>(work + 4 * at), group);
    group++;
    left -= size;
    memory.copy(work, work + 4 * size, 4 * left);
  }
  for (; left > 0 && group > firstGroup; left--) {
    const row = load<i32>(work);
    store<i32>(groupOf + 4 * row, nearestGroup(products, side, row, rows, count, groupOf, firstGroup, group, numbers));
    memory.copy(work, work + 4, 4 * (left - 1));
  }
  store<i32>(work + 4 * left, -1);
  return group;
}

/** Writes the rows to `sorted`, with the greatest total distance from the others first. */
function sortByRemoteness(products: usize, side: i32, rows: usize, count: i32, totals: usize, sorted: usize): void {
  for (let i = 0; i < count; i++) {
    const row = load<i32>(rows + 4 * i);
    let total: f64 = 0;
    for (let j = 0; j < count; j++) total += squaredDistance(products, side, row, load<i32>(rows + 4 * j));
    let at = i;
    for (; at > 0 && load<f64>(totals + bytesOf(at - 1)) < total * (1 - TIE); at--) {
      store<f64>(totals + bytesOf(at), load<f64>(totals + bytesOf(at - 1)));
      store<i32>(sorted + 4 * at, load<i32>(sorted + 4 * (at - 1)));
    }
    store<f64>(totals + bytesOf(at), total);
    store<i32>(sorted + 4 * at, row);
  }
}

/** The seed's own distance has rank 0. `least` holds rank + 2 values. */
function distanceOfRank(products: usize, side: i32, seed: i32, rows: usize, count: i32, rank: i32, least: usize): f64 {
  for (let i = 0; i < count; i++) {
    const distance = squaredDistance(products, side, seed, load<i32>(rows + 4 * i));
    let at = least + bytesOf(min(i, rank + 1));
    for (; at > least && load<f64>(at - 8) > distance; at -= 8) store<f64>(at, load<f64>(at - 8));
    store<f64>(at, distance);
  }
  return load<f64>(least + bytesOf(rank));
}

/** Moves the row that is nearest to the seed to the front of the list, drops its copies, and gives the list's new length. */
function takeNearest(products: usize, side: i32, seed: i32, list: usize, count: i32, limit: f64): i32 {
  let nearest = load<i32>(list);
  let least: f64 = Infinity;
  for (let at = 0; at < count; at++) {
    const row = load<i32>(list + 4 * at);
    const distance = squaredDistance(products, side, seed, row);
    if (distance >= least * (1 - TIE)) continue;
    nearest = row;
    least = distance;
  }
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const row = load<i32>(list + 4 * at);
    store<i32>(list + 4 * kept, row);
    kept += <i32>(row != nearest && squaredDistance(products, side, nearest, row) > limit);
  }
  memory.copy(list + 4, list, 4 * kept);
  store<i32>(list, nearest);
  return kept + 1;
}

/** Of the groups `from` up to `to`, that whose rows have the least mean distance from this one. */
function nearestGroup(
  products: usize,
  side: i32,
  row: i32,
  rows: usize,
  count: i32,
  groupOf: usize,
  from: i32,
  to: i32,
  sums: usize,
): i32 {
  memory.fill(sums, 0, bytesOf(2 * (to - from)));
  for (let at = 0; at < count; at++) {
    const other = load<i32>(rows + 4 * at);
    const own = load<i32>(groupOf + 4 * other) - from;
    if (own < 0) continue;
    const pair = sums + bytesOf(2 * own);
    v128.store(pair, f64x2.add(v128.load(pair), f64x2(squaredDistance(products, side, row, other), 1)));
  }
  let nearest = from;
  let least: f64 = Infinity;
  for (let group = from; group < to; group++, sums += 16) {
    const distance = load<f64>(sums) / load<f64>(sums, 8);
    if (distance >= least * (1 - TIE)) continue;
    nearest = group;
    least = distance;
  }
  return nearest;
}

/**
 * The inner products of the groups' means with the rows (`toRows`, side × groups) and with each other (`among`, groups ×
 * groups). Both must be zero. `groupOf` (i32) is −1 for a row in no group, and `shares` holds one over each group's size.
 */
export function poolGroups(
  products: usize,
  side: i32,
  groupOf: usize,
  shares: usize,
  groups: i32,
  toRows: usize,
  among: usize,
): void {
  for (let row = 0; row < side; row++, toRows += bytesOf(groups)) {
    for (let other = 0; other < side; other++, products += 8) {
      const group = load<i32>(groupOf + 4 * other);
      if (group < 0) continue;
      const cell = toRows + bytesOf(group);
      store<f64>(cell, load<f64>(cell) + load<f64>(shares + bytesOf(group)) * load<f64>(products));
    }
    const own = load<i32>(groupOf + 4 * row);
    if (own >= 0) addScaled(among + bytesOf(own * groups), toRows, load<f64>(shares + bytesOf(own)), groups);
  }
}
