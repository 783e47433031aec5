import { SingleBar } from "cli-progress";
import type { Progress, RunOptions } from "../data/interfaces.js";
import { createWorkers } from "../workers/index.js";

const BAR_WIDTH = 20;

/** Runs a job on all cores, under a progress bar where standard error is a terminal. */
export async function runJob<Result>(
  job: (run: Pick<RunOptions, "onProgress" | "workers">) => Promise<Result>,
): Promise<Result> {
  const workers = createWorkers();
  const bar = process.stderr.isTTY ? new ProgressBar() : undefined;
  try {
    return await job({ workers, onProgress: bar && ((progress): void => bar.update(progress)) });
  } finally {
    bar?.stop();
    await workers.close();
  }
}

/** One line: the outermost stage that is running, its time left, and what is going on inside it. */
class ProgressBar {
  // These settings leave the cursor and line wrapping alone, so that Ctrl-C has nothing to restore.
  readonly #bar = new SingleBar({
    format: "{before}{bar}{after}",
    barsize: BAR_WIDTH,
    linewrap: true,
    clearOnComplete: true,
    barCompleteChar: "█",
    barIncompleteChar: "░",
  });
  readonly #starts = new Map<string, number>();
  #outer: (Progress & { readonly end: number }) | undefined;

  constructor() {
    this.#bar.start(1, 0, { before: "starting ", after: "" });
  }

  update(progress: Progress): void {
    const now = performance.now();
    const title = titleOf(progress, 0);
    const start = this.#starts.get(title) ?? now;
    this.#starts.set(title, start);
    const end = now > start ? start + ((now - start) * progress.total) / progress.done : Infinity;
    const count = ({ done, total }: Progress, ending: number): string =>
      `${done}/${total}${Number.isFinite(ending) ? `, ${duration(Math.max(0, ending - now))} left` : ""}`;

    const last = this.#outer;
    const isInner = last !== undefined && last.done < last.total && isInside(progress.path, last.path);
    const outer = isInner ? last : { ...progress, end };
    this.#outer = outer;
    // Until the first fold ends, only the stage inside it can tell a time.
    const inner = `  ${titleOf(progress, outer.path.length)} ${count(progress, outer.done > 0 ? Infinity : end)}`;
    this.#bar.update(outer.done / outer.total, {
      before: `${titleOf(outer, 0)} `,
      after: ` ${count(outer, outer.end)}${isInner ? inner : ""}`,
    });
  }

  stop(): void {
    this.#bar.stop();
  }
}

function isInside(path: readonly string[], outer: readonly string[]): boolean {
  return path.length > outer.length && outer.every((part, at) => part === path[at]);
}

function titleOf({ path, stage }: Progress, from: number): string {
  return [...path.slice(from), stage].join(": ");
}

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  return seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}
