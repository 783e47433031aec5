import type { Facts, ImageSize } from "../../data/interfaces.js";
import { either, integer, type Rule, type Rules } from "../../data/options.js";
import { gradientHistograms } from "../../kernels/representations/gradients.js";
import type { Loader } from "../../models/base-model.js";
import { RepresentationModel, withCheckedOptions } from "../../models/representation-model.js";

export interface GradientsOptions {
  /** The cells along each side of the picture, for one grid or for several. [4, 8] by default. */
  readonly cells?: number | readonly number[];
  /** The directions in a whole turn. 12 by default. */
  readonly bins?: number;
}

const side: Rule = integer(1, 64);
const sides: Rule = {
  expected: "an array of up to 8 of them",
  accepts: (value) => Array.isArray(value) && integer(1, 8).accepts(value.length) && [...value].every(side.accepts),
};

export const gradientsRules: Rules<GradientsOptions> = { cells: either(side, sides), bins: integer(2, 64) };

export class GradientsModel extends RepresentationModel<Required<GradientsOptions>> {
  constructor(facts: Facts<Required<GradientsOptions>>, { width, height }: ImageSize) {
    const { cells, bins } = facts.options;
    super("gradients", facts, gradientHistograms(width, height, [cells].flat(), bins), { width, height });
  }
}

export const loadGradients: Loader = (state, facts) => {
  const [width, height] = ["width", "height"].map((name) => state.field(name).integer(1));
  state.require(width * height === facts.featureCount, `a picture of ${facts.featureCount} pixels`);
  return new GradientsModel(withCheckedOptions(facts, gradientsRules), { width, height });
};
