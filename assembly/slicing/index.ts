export * from "./breed";
export * from "./refine";
export * from "./score";
