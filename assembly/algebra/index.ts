export { factorRows, substituteRows } from "./cholesky";
export { addMoments, boundColumns, scaleColumns, widenRanges } from "./columns";
export { compareRow } from "./compare-row";
export { multiplyStrips, packStrips } from "./product";
export { gatherColumn, rotateBand, sweepTridiagonal } from "./ql";
export { addSparseProduct, countEntries, scaleEntries, widenByEntries } from "./sparse";
export { addEntryMoments, addSparseGram, transposeEntries } from "./sparse-moments";
export { expandBand, reduceRows } from "./tridiagonal";
export { largestSize } from "./vector";
