import { h } from "./dom.ts";
import { remembered } from "./remembered.ts";

/** Follows the system until it is pressed. A change is announced as `themechange`, for what is drawn on a canvas. */
export function themeButton(): HTMLElement {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const apply = (chosen?: string): void => {
    dataset.theme = remembered("theme", chosen) ?? (system.matches ? "dark" : "light");
    dispatchEvent(new Event("themechange"));
  };
  system.addEventListener("change", () => apply());
  apply();
  const click = (): void => apply(dataset.theme === "dark" ? "light" : "dark");
  const label = "Light or dark";
  return h(
    "button",
    { type: "button", class: "icon", "aria-label": label, title: label, "data-key": "t", click },
    h("span", { class: "half" }),
  );
}
