export { betweenSquares, combineColumns } from "./combine";
export { describeColumns } from "./describe";
export { weighColumns, widenBounds } from "./factors";
export { groupNeighbours, pairDistances, poolGroups } from "./landmarks";
export { addGramProduct, describeEntries } from "./sparse";
export { measureBand, packBands, substituteBands } from "./substitute";
export { addWeightedGram, quantizeColumns } from "./weighted-gram";
