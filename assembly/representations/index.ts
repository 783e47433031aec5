export { poolFilters, quantizeRow } from "./convolutions";
export { correlate, fitEnd } from "./filter";
export { binDirections, gatherPixels, normalizeCells, poolDirections } from "./gradients";
export { logRow, squashRow } from "./logarithm";
export { normalizeRow, shareRow, shiftRow } from "./normalize";
export { rankRow } from "./rank";
