import type { Dense } from "../../data/dense.js";
import type { Facts } from "../../data/facts.js";
import { type Rules, seed } from "../../data/options.js";
import type { PictureShape } from "../../data/shape.js";
import { gradientHistograms } from "../../kernels/representations/gradients.js";
import {
  colourHistograms,
  FILTER_BLOCK,
  inGrey,
  type Levels,
  onShrunkPlanes,
  patchLayout,
  patchResponses,
  shrunkShape,
} from "../../kernels/representations/pictures.js";
import { type RowMap, sideBySide } from "../../kernels/representations/row-map.js";
import type { Loader } from "../../models/base-model.js";
import { RepresentationModel, withCheckedOptions } from "../../models/representation-model.js";
import { type Balance, balancedMap, loadBalance } from "../families/balance.js";
import { USUAL_BINS, USUAL_GRIDS } from "../gradients/model.js";

/** The options of `PictureFeatures`. */
export interface PictureFeaturesOptions {
  /** Draws the patches. Default 0. */
  readonly seed?: number;
}

export const pictureFeaturesRules: Rules<PictureFeaturesOptions> = { seed };

/** What a fit drew from its pictures. */
export interface PictureParts extends Levels {
  /** The least and the greatest scaled value, between which the colours are spread. */
  readonly low: number;
  readonly high: number;
  /** Filters × (1 + a patch's values), with the bias first. */
  readonly filters: Dense;
}

/** Gradients, patches and, in colour, histograms, before they are balanced. */
export function pictureFamilies(shape: PictureShape, parts: PictureParts): { raw: RowMap; counts: number[] } {
  const small = shrunkShape(shape);
  const gradients = inGrey(shape, gradientHistograms(shape.width, shape.height, USUAL_GRIDS, USUAL_BINS));
  const local = [
    patchResponses(small, parts.filters),
    ...(shape.channels === 3 ? [colourHistograms(small, parts.low, parts.high)] : []),
  ];
  return {
    raw: sideBySide([gradients, onShrunkPlanes(shape, parts, sideBySide(local))]),
    counts: [gradients, ...local].map(({ outputCount }) => outputCount),
  };
}

/** What `PictureFeatures` fits. */
export class PictureFeaturesModel extends RepresentationModel<Required<PictureFeaturesOptions>> {
  constructor(facts: Facts<Required<PictureFeaturesOptions>>, parts: PictureParts, balance: Balance) {
    super("picture-features", facts, balancedMap(pictureFamilies(facts.shape as PictureShape, parts).raw, balance), {
      ...parts,
      balance,
    });
  }
}

export const loadPictureFeatures: Loader = (state, saved) => {
  const facts = withCheckedOptions(saved, pictureFeaturesRules);
  state.require(facts.shape?.kind === "picture", "of a model of pictures");
  const shape = facts.shape as PictureShape;
  const filters = state.field("filters").dense({ columns: 1 + patchLayout(shrunkShape(shape)).offsets.length });
  state.require(
    filters.rows % FILTER_BLOCK === 0 && filters.values.every((value) => Math.abs(value) < 1e6),
    `blocks of ${FILTER_BLOCK} scaled filters`,
  );
  const low = state.field("low").number(-1e6, 1e6);
  const parts = {
    centre: state.field("centre").number(),
    factor: state.field("factor").number(0),
    low,
    high: state.field("high").number(low + 1e-3, 1e6),
    filters,
  };
  return new PictureFeaturesModel(
    facts,
    parts,
    loadBalance(state.field("balance"), pictureFamilies(shape, parts).raw.outputCount),
  );
};
