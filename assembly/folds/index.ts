export { describeColumns } from "./describe";
export { substituteBands } from "./substitute";
export { addWeightedGram } from "./weighted-gram";
