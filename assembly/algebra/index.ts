export { factorRows, substituteBack, substituteRows } from "./cholesky";
export { addGapSquares, addMoments, boundColumns, findWidths, gatherCells, scaleColumns, widenRanges } from "./columns";
export { compareRow } from "./compare-row";
export { mirrorLower, multiplyStrips, packStrips } from "./product";
export { gatherColumn, rotateBand, sweepTridiagonal } from "./ql";
export { addSparseProduct, countEntries, scaleEntries, widenByEntries } from "./sparse";
export { addEntryMoments, addSparseGram, transposeEntries } from "./sparse-moments";
export { expandBand, reduceRows } from "./tridiagonal";
export { largestSize } from "./vector";
