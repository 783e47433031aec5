import { EvofeatError } from "../data/errors.js";
import type { Labelled } from "../findings/study.js";
import type { Dataset } from "../io/dataset.js";
import { type InputFlags, readLike } from "./input.js";
import { warn } from "./output.js";

export interface CohortFlags extends InputFlags {
  testLabels?: string;
}

const ADVICE = "Give the second cohort a column of labels, or name its own file of labels with --test-labels.";

/** Reads a second cohort as the first was read, with its labels and, where it has them, its groups. */
export async function readCohort(path: string, flags: CohortFlags, first: Dataset): Promise<Labelled> {
  // One sheet may list both cohorts. One that is joined by order belongs to the first alone.
  const isJoinedById = first.roles?.some(({ role, place }) => role === "id" && place === "labels");
  const sheet = flags.testLabels === undefined && isJoinedById ? flags.labels : undefined;
  const read = (group: InputFlags["group"]): Promise<Dataset> =>
    readLike(path, flags, first, { labels: flags.testLabels ?? sheet, group });

  const cohort = await read(flags.group).catch(async (error: EvofeatError) => {
    if (error.option === "group" && flags.group !== undefined) {
      warn([
        `${path} has no groups, so its rows count as independent. If some are replicates, the interval is too narrow.`,
      ]);
      return read(undefined);
    }
    if (sheet === undefined || !(error instanceof EvofeatError)) throw error;
    const message = `${error.message} The second cohort's labels were sought in ${sheet}: if they are elsewhere, name that file with --test-labels.`;
    throw new EvofeatError(error.code, message, { cause: error, option: error.option });
  });
  if (cohort.y !== undefined) return cohort as Labelled;
  throw new EvofeatError("INVALID_LABELS", `${path} has no labels, so it cannot be scored. ${ADVICE}`);
}
