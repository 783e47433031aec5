import type { Opened, Saved } from "../load.js";

/** Most of what version 2 added is optional, such as bounds and the limits of rejection, and so stays absent. */
export function toVersion2({ method, facts, state }: Opened): Saved {
  if (method === "svm") {
    const sigmoids = { slopes: state.field("slopes").value, offsets: state.field("offsets").value };
    return state.with({ sigmoids, slopes: undefined, offsets: undefined });
  }
  if (method === "befe") {
    const { scaling } = facts.options as { scaling?: unknown };
    return state.with({
      members: state
        .field("members")
        .list()
        .map((member) => member.with({ scaling }).value),
    });
  }
  return method === "slice-aggregate" ? state.with({ ignoresHeavyTails: true }) : state;
}
