import { allowOnlyEmptyMarkup, fill, h } from "./dom.ts";
import { failure } from "./parts.ts";
import { startShell } from "./shell.ts";
import { snapshotSource } from "./snapshot-source.ts";
import { serverSource } from "./source.ts";
import { themeButton } from "./theme.ts";

allowOnlyEmptyMarkup();
const theme = themeButton();
const snapshot = document.getElementById("snapshot")?.textContent;
const source = snapshot ? snapshotSource(JSON.parse(snapshot)) : serverSource();
source
  .overview()
  .then((overview) => startShell(source, overview, theme))
  .catch((error: unknown) => fill(document.body, h("div", { class: "empty" }, failure(error))));
