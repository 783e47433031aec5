export { breedGenomes } from "./breed";
export { complementCoordinates, planComplement } from "./complement";
export { decodeGenome } from "./genome";
export { judgeWhole } from "./judge";
export { breedBases, scoreOverlaps } from "./overlap";
export { fillAngles, scoreRotations, turnAxes } from "./pursuit";
export { scoreComplements } from "./score";
