import type { Activity } from "./activity.js";
import type { Client } from "./client.js";
import { byId, enable, onPress } from "./controls.js";
import type { DataStep } from "./data-step.js";
import { droppedFiles, nameOf } from "./dropped-files.js";
import type { KeepStep } from "./keep-step.js";
import type { Chosen } from "./messages.js";

/**
 * Takes files dropped anywhere on the page, since a miss would make the browser leave it for the file. Where it is not
 * plain what they are for, or a step is running, they wait while the page asks.
 */
export function takeDrops(client: Client, activity: Activity, data: DataStep, keep: KeepStep): void {
  let waiting: readonly Chosen[] | null = null;
  const hold = (files: readonly Chosen[] | null): void => {
    waiting = files;
    activity.refresh();
  };
  const use = (
    section: string,
    action: (files: readonly Chosen[]) => Promise<void>,
    files = waiting,
  ): Promise<void> => {
    hold(null);
    byId(section).scrollIntoView({ block: "start" });
    return action(files as readonly Chosen[]);
  };
  const train = (files?: readonly Chosen[]): Promise<void> => use("data", (own) => data.choose(own), files);
  const classify = (files?: readonly Chosen[]): Promise<void> => use("keep", (own) => keep.classify(own), files);

  const take = async (files: readonly Chosen[], isOnKeep: boolean): Promise<void> => {
    if (activity.busy !== null) return hold(files);
    if (keep.method === null || (files.length === 1 && /\.json$/i.test(files[0].path))) return train(files);
    let areNewRows = isOnKeep;
    const before = byId("keep-status").textContent ?? "";
    await activity.perform("keep", "Reading…", async () => {
      areNewRows ||= await client.call("areNewRows", files);
      return before;
    });
    return areNewRows ? classify(files) : hold(files);
  };

  onPress("drop-train", () => train());
  onPress("drop-classify", () => classify());
  onPress("drop-dismiss", () => hold(null));
  activity.onChange(() => {
    const isIdle = activity.busy === null;
    byId("dropped").hidden = waiting === null;
    const question = isIdle ? "What is it for?" : "It can be used once the work in hand is done or cancelled.";
    byId("dropped-text").textContent = waiting === null ? "" : `You dropped ${nameOf(waiting)}. ${question}`;
    byId("drop-classify").hidden = keep.method === null;
    byId("drop-classify").textContent = `${keep.verb} it with ${keep.method}`;
    for (const id of ["drop-train", "drop-classify"]) enable(id, isIdle);
  });

  document.ondragover = (event): void => {
    event.preventDefault();
    document.body.className = "dragging";
  };
  document.ondragleave = (): void => document.body.classList.remove("dragging");
  document.ondrop = async (event): Promise<void> => {
    event.preventDefault();
    document.body.className = "";
    if (!event.dataTransfer?.types.includes("Files")) return;
    const target = event.target as Element;
    const files = await droppedFiles(event.dataTransfer);
    if (files.length === 1 && activity.busy === null && target.closest?.("#training [data-option=labels]"))
      await data.useLabels(files[0]);
    else if (files.length > 0) await take(files, byId("keep").contains(target));
  };
}
