import type { Facts } from "../../data/facts.js";
import { either, integer, type Rule, type Rules } from "../../data/options.js";
import { columnsOf, type PictureShape, pictureShape } from "../../data/shape.js";
import { gradientHistograms } from "../../kernels/representations/gradients.js";
import { inGrey } from "../../kernels/representations/pictures.js";
import type { Loader } from "../../models/base-model.js";
import { RepresentationModel, withCheckedOptions } from "../../models/representation-model.js";

/** The options of `Gradients`. */
export interface GradientsOptions {
  /** The cells along each side of the picture, for one grid or for several. [4, 8] by default. */
  readonly cells?: number | readonly number[];
  /** The directions in a whole turn. 12 by default. */
  readonly bins?: number;
}

export const USUAL_GRIDS: readonly number[] = [4, 8];
export const USUAL_BINS = 12;

const side: Rule = integer(1, 64);
const sides: Rule = {
  expected: "an array of up to 8 of them",
  accepts: (value) => Array.isArray(value) && integer(1, 8).accepts(value.length) && [...value].every(side.accepts),
};

export const gradientsRules: Rules<GradientsOptions> = { cells: either(side, sides), bins: integer(2, 64) };

/** What `Gradients` fits. */
export class GradientsModel extends RepresentationModel<Required<GradientsOptions>> {
  constructor(facts: Facts<Required<GradientsOptions>>, { width, height, channels }: PictureShape) {
    const { cells, bins } = facts.options;
    const map = inGrey(
      pictureShape({ width, height, channels }),
      gradientHistograms(width, height, [cells].flat(), bins),
    );
    super("gradients", facts, map, { width, height });
  }
}

export const loadGradients: Loader = (state, facts) => {
  const [width, height] = ["width", "height"].map((name) => state.field(name).integer(1));
  const shape = facts.shape?.kind === "picture" ? facts.shape : pictureShape({ width, height });
  state.require(
    columnsOf(shape) === facts.featureCount && shape.width === width && shape.height === height,
    `a picture of ${facts.featureCount} values`,
  );
  return new GradientsModel(withCheckedOptions(facts, gradientsRules), shape);
};
