import { lowVarianceColumns } from "../columns/bounds.js";
import { evenlySpaced, range } from "../data/dense.js";
import type { FitInput } from "../data/fit.js";
import type { Profile } from "../data/profile.js";
import type { Steps } from "../data/steps.js";
import { compareRows } from "../kernels/algebra/compare-rows.js";
import type { BaseModel } from "./base-model.js";
import { joinRanges, profiledColumns, rangesOf, summarise } from "./profile.js";

/** Fewer rows than this say nothing about which rows are ordinary. */
const LEAST_ROWS = 4;
/** The departures of each half are taken from at most this many rows, evenly spaced. */
const MOST_COMPARED = 64;

/** Ends a classifier's fit. Unless the fit is nested, the model gets the profile that `warningsFor` reads. */
export async function finishFit<Model extends BaseModel>(input: FitInput, model: Model): Promise<Model> {
  if (!input.nested && input.view.rows >= LEAST_ROWS && model.requiredIndex.length > 0) {
    model.profile = await input.context.run(learnProfile(input, model.requiredIndex));
  }
  return model;
}

/** Each half of the rows is compared with the other half's ranges, which shows how far new rows ordinarily depart. */
function* learnProfile({ view, groupOf }: FitInput, required: Int32Array): Steps<Profile | undefined> {
  const columns = required.length === view.columns ? null : required;
  const sideOf = groupOf?.includes(1) ? groupOf : range(view.rows);
  const halves = [0, 1].map((side) =>
    profiledColumns(view, columns).selectRows(range(view.rows).filter((row) => sideOf[row] % 2 === side)),
  );
  const ranges = [yield* rangesOf(halves[0]), yield* rangesOf(halves[1])];
  const { low, high } = joinRanges(ranges[0], ranges[1]);
  // Models ignore what lies outside a low-variance column's range, so that is no cause for a warning.
  for (const at of lowVarianceColumns({ low, high })) {
    for (const part of [...ranges, { low, high }]) part.high[at] = part.low[at];
  }

  const departures = [];
  for (const [side, half] of halves.entries()) {
    const sample = half.selectRows(evenlySpaced(half.rows, MOST_COMPARED));
    departures.push(...(yield* compareRows(sample, ranges[1 - side])));
  }

  const varies = (_: number, at: number): boolean => high[at] > low[at];
  if (low.every(varies)) return { columns, low, high, ...summarise(departures) };
  const varying = required.filter(varies);
  if (varying.length === 0) return undefined;
  return { columns: varying, low: low.filter(varies), high: high.filter(varies), ...summarise(departures) };
}
