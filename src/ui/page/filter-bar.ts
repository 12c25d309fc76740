import { TYPES } from "../../entry/fields.ts";
import type { Output } from "../calls.ts";
import { h } from "./dom.ts";
import { adjustRoute, type Route } from "./route.ts";

const TYPING_PAUSE_MS = 70;
const TAGS_OFFERED = 300;

export interface FilterBar {
  element: HTMLElement;
  show(route: Route): void;
}

export function filterBar({ scopes, tags }: Output<"overview">): FilterBar {
  const search = h("input", { type: "search", placeholder: "Search memory", "aria-label": "Search", "data-key": "/" });
  let pause: number | undefined;
  const commit = (): void => {
    clearTimeout(pause);
    pause = undefined;
    adjustRoute({ query: search.value });
  };
  search.addEventListener("input", () => {
    clearTimeout(pause);
    pause = window.setTimeout(commit, TYPING_PAUSE_MS);
  });
  search.addEventListener("keydown", ({ key }) => (key === "Enter" || key === "ArrowDown") && commit());

  const choice = (name: "type" | "tag" | "scope", values: readonly string[]) => {
    const options = values.map((value) => h("option", { value }, value));
    const select = h(
      "select",
      { "aria-label": `Filter by ${name}` },
      h("option", { value: "" }, `Any ${name}`),
      options,
    );
    select.addEventListener("change", () => adjustRoute({ [name]: select.value }));
    return { name, select };
  };
  const choices = [choice("type", TYPES), choice("tag", tags.slice(0, TAGS_OFFERED))];
  if (scopes.length > 1) choices.push(choice("scope", scopes));
  const inactive = h("input", { type: "checkbox" });
  inactive.addEventListener("change", () => adjustRoute({ all: inactive.checked ? "1" : undefined }));

  return {
    element: h(
      "div",
      { class: "filters", role: "search" },
      h("div", { class: "search" }, search, h("kbd", { "aria-hidden": "true" }, "/")),
      choices.map(({ select }) => select),
      h("label", { title: "Include superseded, archived and expired entries" }, inactive, "Inactive"),
    ),
    show(route) {
      if (pause === undefined) search.value = route.query ?? "";
      inactive.checked = route.all === "1";
      for (const { name, select } of choices) {
        const value = route[name] ?? "";
        if (![...select.options].some((option) => option.value === value)) select.add(h("option", { value }, value));
        select.value = value;
      }
    },
  };
}
