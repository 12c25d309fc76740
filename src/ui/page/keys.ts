import { h } from "./dom.ts";
import { adjustRoute } from "./route.ts";

type Move = (by: 1 | -1) => void;

const KEYS = [
  ["/", "Search"],
  ["j ↓", "Next entry"],
  ["k ↑", "Previous entry"],
  ["Enter", "Go into the entry"],
  ["Esc", "Close the entry"],
  ["e", "Edit the entry"],
  ["1 2 3 4", "Switch tabs"],
  ["← ↑ ↓ →", "Move the graph, when it has the focus"],
  ["+ - 0", "Zoom and fit it"],
  ["t", "Light or dark"],
  ["?", "This list"],
] as const;
const STEPS: Record<string, 1 | -1> = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };

export function keysDialog(): HTMLDialogElement {
  const rows = KEYS.map(([keys, effect]) => [
    h(
      "dt",
      {},
      keys.split(" ").map((key) => h("kbd", {}, key)),
    ),
    h("dd", {}, effect),
  ]);
  const close = h("button", { type: "button", click: () => dialog.close() }, "Close");
  const dialog: HTMLDialogElement = h(
    "dialog",
    { "aria-label": "Keys" },
    h("h2", {}, "Keys"),
    h("dl", {}, rows),
    close,
  );
  return dialog;
}

/** Handles the keys above. An element with `data-key` is pressed by that key. */
export function listenForKeys(move: Move, detail: HTMLElement): void {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (!(target instanceof HTMLElement) || document.querySelector("dialog[open]")) return;
    const act = actionFor(key, target, move, detail);
    if (!act) return;
    event.preventDefault();
    act();
  });
}

function actionFor(key: string, target: HTMLElement, move: Move, detail: HTMLElement): (() => void) | undefined {
  if (target.matches("select")) return undefined;
  if (target.matches("[type=search]")) {
    if (key === "Escape") return () => target.blur();
    return key === "ArrowDown" || key === "Enter" ? () => move(1) : undefined;
  }
  const step = STEPS[key];
  // Inside an entry, the arrows scroll.
  if (step) return key.startsWith("Arrow") && detail.contains(target) ? undefined : () => move(step);
  if (key === "Escape") return () => adjustRoute({ id: undefined, in: undefined });
  if (key === "Enter" && target.matches(".rows a, .canvas")) {
    return () => {
      target.click();
      detail.focus();
    };
  }
  const control = [...document.querySelectorAll<HTMLElement>("[data-key]")].find(({ dataset }) => dataset.key === key);
  if (control instanceof HTMLInputElement) {
    return () => {
      if (!control.offsetParent) adjustRoute({ view: "entries", id: undefined });
      control.focus();
      control.select();
    };
  }
  return control && (() => control.click());
}
