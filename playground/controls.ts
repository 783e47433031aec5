import type { Chosen } from "./messages.js";

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(id: string, enabled: boolean): void {
  byId(id).ariaDisabled = String(!enabled);
}

/** The second click of a double click is ignored, since another button may by then be under the pointer. */
export function onPress(id: string, action: () => unknown): void {
  const button = byId(id);
  button.onclick = (event): void => {
    if (button.ariaDisabled === "true" || event.detail > 1) event.preventDefault();
    else action();
  };
}

/** Opens a hidden file input from a button. */
export function onChoose(buttonId: string, inputId: string, action: (files: Chosen[]) => unknown): void {
  const input = byId<HTMLInputElement>(inputId);
  onPress(buttonId, () => input.click());
  input.onchange = (): void => {
    const files = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    // Or choosing the same file again, once it is mended, would do nothing.
    input.value = "";
    if (files.length > 0) action(files);
  };
}
