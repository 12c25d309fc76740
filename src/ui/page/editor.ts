import { lineEndOf } from "../../text/lines.ts";
import type { Input } from "../calls.ts";
import { h } from "./dom.ts";
import { actionBar, toast } from "./parts.ts";
import type { Call } from "./source.ts";

export function editButton(call: Call, named: Input<"sourceOf">, saved: () => void): HTMLElement {
  const click = () => editSource(call, named, saved).catch((error: Error) => toast(error.message));
  return h("button", { type: "button", class: "edit", "data-key": "e", click }, "Edit");
}

/** Opens the entry's file in a dialog. When a save is refused, the text stays there with the reason. */
async function editSource(call: Call, named: Input<"sourceOf">, saved: () => void): Promise<void> {
  const { text: base, title } = await call("sourceOf", named);
  const area = h("textarea", { "aria-label": "The entry's file", spellcheck: "false" });
  area.value = base;
  area.setSelectionRange(0, 0);
  // A text area turns every line end into LF.
  const [untouched, lineEnd] = [area.value, lineEndOf(base)];
  const save = async (): Promise<void> => {
    if (area.value !== untouched) {
      const { warnings } = await call("rewrite", { ...named, base, text: area.value.replaceAll("\n", lineEnd) });
      toast(["Saved.", ...warnings].join(" "));
      saved();
    }
    dialog.close();
  };
  const cancel = (event: Event): void => {
    if (area.value !== untouched && !confirm("Discard your changes?")) event.preventDefault();
  };
  const actions = actionBar([
    { label: "Save", run: save },
    { label: "Discard", run: () => dialog.close() },
  ]);
  const dialog = h("dialog", { class: "editor", "aria-label": "Edit", cancel }, h("h2", {}, title), area, actions);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}
