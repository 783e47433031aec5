// Large products, shared with a pool's spare threads. Each entry is summed by one thread in the usual order, so the
// result has the same bits however it is shared.
import { aside, LEAST_WORK, type StepTask, spareThreads, stepTask } from "../core/aside.js";
import { type Dense, range, rowOf, stack, zeros } from "../core/dense.js";
import type { Steps } from "../core/steps.js";
import { gram, mirror, multiply, type Operand, shapeOf, transposed } from "../kernels/product.js";
import { joinColumns } from "./rows.js";

/** Copying a cell into fresh memory for a thread takes some 7 ns, as long as this many multiplications. */
const COPY_COST = 45;
/** One GiB of f64, for all the threads' copies together. */
const MOST_COPIED_CELLS = 1 << 27;

export const productTask = stepTask("product", ({ a, b }: { a: Operand; b: Dense }) => multiply(a, transposed(b)));

/** The Gram matrix's rows from `from` on. */
export const gramTask = stepTask("gram", function* ({ a, from }: { a: Operand; from: number }): Steps<Dense> {
  const own = linesOf(a, from, shapeOf(a).rows);
  const corner = yield* gram(own);
  return from === 0 ? corner : joinColumns([yield* multiply(own, transposed(linesOf(a, 0, from))), corner]);
});

/** A·Bᵀ, by bands of A's rows. */
export function* sharedProduct(a: Operand, b: Dense): Steps<Dense> {
  const shares = yield* countShares(a, b.rows);
  if (shares === 1) return yield* productTask.steps({ a, b });
  const edge = (share: number): number => Math.round((shapeOf(a).rows * share) / shares);
  const inputs = Array.from({ length: shares }, (_, at) => ({ a: linesOf(a, edge(at), edge(at + 1)), b }));
  return stack(yield* together(productTask, inputs));
}

/** A·Aᵀ, by bands of its lower triangle that have equal areas. */
export function* sharedGram(a: Operand): Steps<Dense> {
  const size = shapeOf(a).rows;
  const shares = yield* countShares(a, size / 2);
  if (shares === 1) return yield* gram(a);
  const edge = (share: number): number => Math.round(size * Math.sqrt(share / shares));
  const inputs = Array.from({ length: shares }, (_, at) => ({ a: linesOf(a, 0, edge(at + 1)), from: edge(at) }));
  const result = zeros(size, size);
  for (const [at, band] of (yield* together(gramTask, inputs)).entries()) {
    for (let row = 0; row < band.rows; row++) rowOf(result, edge(at) + row).set(rowOf(band, row));
  }
  return yield* mirror(result);
}

/** The calling thread makes the copies one after another, so the best count grows as the root of each cell's uses. */
function* countShares({ view }: Operand, uses: number): Steps<number> {
  const { rows, columns, lines } = view;
  const limits = [
    (yield* spareThreads()) + 1,
    Math.sqrt(uses / COPY_COST),
    (rows * columns * uses) / LEAST_WORK,
    MOST_COPIED_CELLS / (rows * lines[0].length) + 1,
  ];
  return Math.max(1, Math.floor(Math.min(...limits)));
}

/** The calling thread takes the last input. */
function* together<Input>(task: StepTask<Input, Dense>, inputs: readonly Input[]): Steps<Dense[]> {
  const started = [];
  for (const input of inputs.slice(0, -1)) started.push(yield* aside(task, input));
  const last = yield* task.steps(inputs[inputs.length - 1]);
  const outputs = [];
  for (const collect of started) outputs.push(yield* collect);
  return [...outputs, last];
}

/** The operand's rows `from` up to `to`. */
function linesOf(operand: Operand, from: number, to: number): Operand {
  const { view, scaling } = operand;
  if (!operand.transposed) return { ...operand, view: view.selectRows(range(to).subarray(from)) };
  return {
    transposed: true,
    view: view.columnRange(from, to),
    scaling: scaling && {
      rootFrom: scaling.rootFrom,
      centre: scaling.centre.subarray(from, to),
      factor: scaling.factor.subarray(from, to),
    },
  };
}
