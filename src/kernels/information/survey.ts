// Surveying columns, and cutting them by what the survey found. assembly/information/survey.ts gives the layout.
import type { Dense } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { type Panel, panels, type View } from "../../data/view.js";
import { type Arena, roundUp, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { type Planes, visitPanels, wordsFor } from "./states.js";

export const SURVEY_PARTS = 7;
/** Up to this many rows, a band of whole columns stays in the cache from its survey to its packing, and is read once. */
const MOST_SHORT_ROWS = 512;
const BAND_CELLS = 1 << 15;
/** Narrower bands are slow to read from each row. */
const LEAST_BAND_WIDTH = 240;

/** One value a column in each array. */
export interface Survey {
  readonly mean: Float64Array;
  readonly deviation: Float64Array;
  readonly least: Float64Array;
  readonly most: Float64Array;
}

/** Each column's mean, deviation and range, in one pass. */
export function surveyColumns(view: View): Steps<Survey> {
  return withArenaSteps(function* (arena) {
    const { survey, stride } = yield* surveyIn(arena, view);
    const [mean, sum, deviation, least, most] = [0, 1, 2, 3, 4].map((part) =>
      arena.f64(survey + part * stride, view.columns).slice(),
    );
    // Those two hold the first value and the sum of squares until here.
    for (let j = 0; j < view.columns; j++) {
      const shift = sum[j] / view.rows;
      mean[j] += shift;
      deviation[j] = Math.sqrt(Math.max(deviation[j] / view.rows - shift * shift, 0));
    }
    return { mean, deviation, least, most };
  });
}

function* surveyIn(arena: Arena, view: View): Steps<{ survey: number; stride: number }> {
  const stride = 8 * roundUp(view.columns, 4);
  const survey = arena.reserve(SURVEY_PARTS * stride);
  yield* visitPanels(arena, view, (address, { row, rows, column, columns }) =>
    fittingKernels(arena).surveyPanel(address, rows, columns, survey + 8 * column, stride, row === 0),
  );
  return { survey, stride };
}

export interface Binned {
  /** Columns × (bins − 1). */
  readonly cuts: Dense;
  readonly planes: Planes;
}

export interface SurveyedBins extends Binned {
  /** 1 for each column whose cuts a far value may have swayed. */
  readonly far: Uint8Array;
}

/** Cuts each column by its deviation, or evenly over its range, and gives the rows' states. */
export function binColumns(view: View, byWidth: boolean, bins: number): Steps<SurveyedBins> {
  return withArenaSteps(binIn, view, byWidth, bins);
}

function* binIn(arena: Arena, view: View, byWidth: boolean, bins: number): Steps<SurveyedBins> {
  const { surveyPanel, cutColumns } = fittingKernels(arena);
  const { rows, columns } = view;
  const words = wordsFor(rows);
  const cutCount = columns * (bins - 1);
  const [cuts, far, bits] = [arena.reserve(8 * cutCount), arena.reserve(columns), arena.allocate(8 * words * cutCount)];
  const pack = (address: number, panel: Panel): void => {
    const offset = 8 * panel.column * (bins - 1);
    const planes = bits + offset * words + panel.row / 8;
    arena.kernels.packPanel(address, panel.rows, panel.columns, cuts + offset, bins, planes, words);
  };
  if (rows > MOST_SHORT_ROWS) {
    const { survey, stride } = yield* surveyIn(arena, view);
    cutColumns(survey, stride, rows, columns, byWidth, bins, cuts, far);
    yield* visitPanels(arena, view, pack);
  } else {
    // An odd number of cache lines, so that a column's cells do not all fall in one cache set.
    const width = roundUp(Math.max(LEAST_BAND_WIDTH, BAND_CELLS / rows), 16) + 8;
    const [survey, address] = [arena.reserve(SURVEY_PARTS * 8 * width), arena.reserve(8 * (rows * width + 3))];
    for (const band of panels(view, rows, width)) {
      view.read(band, arena.f64(address, rows * band.columns));
      surveyPanel(address, rows, band.columns, survey, 8 * width, true);
      const ownCuts = cuts + 8 * band.column * (bins - 1);
      cutColumns(survey, 8 * width, rows, band.columns, byWidth, bins, ownCuts, far + band.column);
      pack(address, band);
      yield;
    }
  }
  return { ...takeBinned(arena, view, bins, cuts, bits), far: arena.u8(far, columns).slice() };
}

/** Copies a table's cuts and planes out of memory. */
export function takeBinned(
  arena: Arena,
  { rows, columns }: Pick<View, "rows" | "columns">,
  bins: number,
  cuts: number,
  bits: number,
): Binned {
  const count = columns * (bins - 1);
  return {
    cuts: { rows: columns, columns: bins - 1, values: arena.f64(cuts, count).slice() },
    planes: { rows, columns, states: bins, bits: arena.u8(bits, 8 * wordsFor(rows) * count).slice() },
  };
}
