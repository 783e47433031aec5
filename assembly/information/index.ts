export { countSubsets, informationOfBand, tableSubsets } from "./band";
export * from "./class-counts";
export * from "./conditional";
export {
  fillEntropyTable,
  informationOfBytes,
  informationOfPlanes,
  informationOfThreeStates,
  sumEntropyTerms,
} from "./mutual-information";
export * from "./short-columns";
export { unpackStates } from "./states";
export * from "./survey";
