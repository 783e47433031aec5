export * from "./class-counts";
export * from "./mutual-information";
export * from "./states";
