import type { FitContext } from "./context.js";

/** What steps ask of the fit that runs them. They must come to the same result where nobody listens. */
export type Request = (context: FitContext) => unknown;

/**
 * Long arithmetic, written once for both kinds of caller. It yields every few milliseconds; a fit runs it with
 * `context.run`, which pauses, aborts and awaits requests there, and a synchronous call runs it with `finish`.
 */
export type Steps<T> = Generator<Request | undefined, T, void>;

export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
