export * from "./breed";
export * from "./dominance";
export * from "./refine";
export * from "./score";
