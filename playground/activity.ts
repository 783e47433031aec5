import { byId } from "./controls.js";

/** A part of the page with its own status line and error line. */
export type Step = "data" | "compare" | "keep";

const MOST_PRESS_MILLISECONDS = 2000;

/** Runs one step at a time, and tells the page when that starts and ends. */
export class Activity {
  busy: Step | null = null;
  readonly #listeners: (() => void)[] = [];
  /** The last quiet work, until it is done. */
  #last: Promise<unknown> | null = null;
  /** Settles when the pointer is next up, and any click has been handled. */
  #released: Promise<unknown> = Promise.resolve();

  constructor() {
    addEventListener("pointerdown", () => {
      this.#released = new Promise((resolve) => {
        for (const type of ["pointerup", "pointercancel"])
          addEventListener(type, () => setTimeout(resolve), { once: true });
        // An open menu keeps the pointer to itself.
        setTimeout(resolve, MOST_PRESS_MILLISECONDS);
      });
    });
  }

  /** Runs work in its turn, without holding up the page. A typed value is read so, since the click or the Tab that ended the typing is still on its way. */
  quietly(work: () => Promise<() => void>): Promise<unknown> {
    const own: Promise<void> = (this.#last ?? Promise.resolve()).then(async () => {
      const show = await work();
      await this.#released;
      show();
      if (this.#last === own) this.#last = null;
      this.refresh();
    });
    this.#last = own;
    return own;
  }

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
      // Other work starts at once, so that a Cancel cannot come before it.
      if (this.#last) await this.#last;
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
