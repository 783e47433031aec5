import { SingleBar } from "cli-progress";
import type { Progress, RunOptions } from "../core/interfaces.js";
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
  #outer: (Progress & { readonly title: string; readonly start: number; readonly end: number }) | undefined;

  constructor() {
    this.#bar.start(1, 0, { before: "starting ", after: "" });
  }

  update(progress: Progress): void {
    const now = performance.now();
    let outer = this.#outer;
    let detail = "";
    if (outer && outer.done < outer.total && isInside(progress.path, outer.path)) {
      detail = `  ${titleOf(progress, outer.path.length)} ${progress.done}/${progress.total}`;
    } else {
      const title = titleOf(progress, 0);
      const start = outer?.title === title ? outer.start : now;
      outer = { ...progress, title, start, end: start + ((now - start) * progress.total) / progress.done };
      this.#outer = outer;
    }
    const left = Number.isFinite(outer.end) ? `, ${duration(Math.max(0, outer.end - now))} left` : "";
    this.#bar.update(outer.done / outer.total, {
      before: `${outer.title} `,
      after: ` ${outer.done}/${outer.total}${left}${detail}`,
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
