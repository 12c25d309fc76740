import type { Brief } from "../../operations/shapes.ts";
import { type Child, h } from "./dom.ts";
import { entryAddress } from "./route.ts";

const TOAST_MS = 6000;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export const toasts = h("div", { class: "toasts", role: "status" });

export function toast(text: string): void {
  const element = toasts.appendChild(h("p", {}, text));
  setTimeout(() => element.remove(), TOAST_MS);
}

export function failure(error: unknown): HTMLElement {
  return h("p", { class: "notice bad", role: "alert" }, error instanceof Error ? error.message : String(error));
}

export function empty(title: string, advice: string): HTMLElement {
  return h("div", { class: "empty" }, h("strong", {}, title), h("p", {}, advice));
}

export function date(iso: string): HTMLElement {
  return h("time", { datetime: iso, title: iso }, dates.format(new Date(iso)));
}

export function badges({
  type,
  scope,
  pinned,
  state,
}: Pick<Brief, "type" | "scope" | "state"> & { pinned?: boolean }): Child {
  return [
    h("span", { class: `type ${type}` }, type),
    scope === "personal" && h("span", { class: "badge" }, scope),
    pinned && h("span", { class: "badge" }, "pinned"),
    state && state !== "active" && h("span", { class: "badge warn" }, state),
  ];
}

export function entryLink(brief: Brief): HTMLElement {
  return h("a", { href: entryAddress(brief), class: brief.state && "inactive" }, brief.title);
}

export function section(title: string, rows: [label: Child, value: Child][]): Child {
  const lines = rows.filter(([, value]) => value).map(([label, value]) => [h("dt", {}, label), h("dd", {}, value)]);
  return lines.length > 0 && h("section", {}, h("h3", {}, title), h("dl", {}, lines));
}

export interface Action {
  label: string;
  hint?: string;
  run: () => unknown;
}

/** Buttons, of which one runs at a time. A refusal is shown below them. */
export function actionBar(actions: Action[]): HTMLElement {
  const outcome = h("div");
  let busy = false;
  const press = (run: Action["run"]) => async () => {
    if (busy) return;
    busy = true;
    outcome.replaceChildren();
    try {
      await run();
    } catch (error) {
      outcome.append(failure(error));
    }
    busy = false;
  };
  const buttons = actions.map(({ label, hint, run }, at) =>
    h("button", { type: "button", class: at === 0 && "primary", title: hint, click: press(run) }, label),
  );
  return h("div", {}, h("div", { class: "actions" }, buttons), outcome);
}
