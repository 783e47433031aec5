import { countBothByClass } from "./popcount";

/**
 * The rows of each class in each state of each column, as i32 [column][state][class]. The planes (see states.ts) hold
 * rows sorted by class, and the i32 `ends` say where each class stops. 8 bytes past the planes must be readable.
 */
export function countClassStates(
  planes: usize,
  words: i32,
  columns: i32,
  states: i32,
  ends: usize,
  classes: i32,
  counts: usize,
): void {
  const stateBytes = (<usize>classes) << 2;
  for (let j = 0; j < columns; j++, counts += stateBytes * states) {
    for (let s = 1; s < states; s++, planes += words << 3) {
      inline.always(countBothByClass(planes, planes, ends, classes, counts + stateBytes * s));
    }
    for (let at: usize = 0; at < stateBytes; at += 4) {
      let rest = load<i32>(ends + at) - (at == 0 ? 0 : load<i32>(ends + at - 4));
      for (let s = 1; s < states; s++) rest -= load<i32>(counts + stateBytes * s + at);
      store<i32>(counts + at, rest);
    }
  }
}
