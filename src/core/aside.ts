import type { Task } from "./context.js";
import type { Steps } from "./steps.js";

/** Some 5 ms of multiplications: less is not worth a message. */
export const LEAST_WORK = 1 << 25;

/** A task that is arithmetic alone, so that steps can also do it in place. It reports no progress. */
export interface StepTask<Input, Output> extends Task<Input, Output> {
  steps(input: Input): Steps<Output>;
}

export function stepTask<Input, Output>(name: string, steps: (input: Input) => Steps<Output>): StepTask<Input, Output> {
  return { name, steps, run: (input, context) => context.run(steps(input)) };
}

/** How many threads could work beside the calling one. */
export function* spareThreads(): Steps<number> {
  let count = 0;
  yield (context): void => {
    count = context.spareThreads;
  };
  return count;
}

/**
 * Starts a task on a spare thread, and gives the steps that collect its output. Where no thread is spare, or the
 * thread fails, those steps do the work, so the outcome is that of one thread, errors too.
 */
export function* aside<Input, Output>(task: StepTask<Input, Output>, input: Input): Steps<Steps<Output>> {
  let pending: Promise<Output[]> | undefined;
  yield async (context): Promise<void> => {
    ({ pending } = await context.lend(task, input));
  };
  return (function* (): Steps<Output> {
    let outputs: Output[] = [];
    yield async (): Promise<void> => {
      outputs = (await pending) ?? [];
    };
    return outputs.length > 0 ? outputs[0] : yield* task.steps(input);
  })();
}
