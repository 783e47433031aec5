export { combineColumns } from "./combine";
export { describeColumns } from "./describe";
export { weighColumns } from "./factors";
export { substituteBands } from "./substitute";
export { addWeightedGram, quantizeColumns } from "./weighted-gram";
