export { combineColumns } from "./combine";
export { describeColumns } from "./describe";
export { weighColumns } from "./factors";
export { addGramProduct, describeEntries } from "./sparse";
export { substituteBands } from "./substitute";
export { addWeightedGram, quantizeColumns } from "./weighted-gram";
