import { byId } from "./controls.js";

/** A part of the page with its own status line and error line. */
export type Step = "data" | "compare" | "keep";

/** Runs one step at a time, and tells the page when that starts and ends. */
export class Activity {
  busy: Step | null = null;
  readonly #listeners: (() => void)[] = [];

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  refresh(): void {
    for (const listener of this.#listeners) listener();
  }

  /** `work` gives what the status line says when it is done. */
  async perform(step: Step, doing: string, work: () => Promise<string>): Promise<void> {
    if (this.busy !== null) return;
    const [status, alert] = [byId(`${step}-status`), byId(`${step}-error`)];
    const origin = document.activeElement?.id;
    [this.busy, status.textContent, alert.textContent] = [step, doing, ""];
    this.refresh();
    try {
      status.textContent = await work();
    } catch (error) {
      const { name, message } = error as Error;
      [status.textContent, alert.textContent] = name === "AbortError" ? ["Cancelled.", ""] : ["", message];
    }
    this.busy = null;
    this.refresh();

    // The control that has the focus may be gone: a Cancel button, or a menu that was drawn anew.
    const { activeElement } = document;
    if (!origin || (activeElement !== document.body && activeElement?.checkVisibility())) return;
    const control = document.getElementById(origin);
    (control?.checkVisibility() ? control : status).focus({ preventScroll: true });
  }
}
