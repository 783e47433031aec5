export * from "./class-counts";
export * from "./mutual-information";
export { informationOfShortColumns } from "./short-columns";
export * from "./states";
