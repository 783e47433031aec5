/**
 * Long arithmetic, written once for both kinds of caller. It yields every few milliseconds; a fit runs it with
 * `context.run`, which pauses and aborts there, and a synchronous call runs it with `finish`.
 */
export type Steps<T> = Generator<undefined, T, void>;

export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
