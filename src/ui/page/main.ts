import { allowOnlyEmptyMarkup, fill, h } from "./dom.ts";
import { failure } from "./parts.ts";
import { startShell } from "./shell.ts";
import { snapshotSource } from "./snapshot-source.ts";
import { serverSource } from "./source.ts";
import { themeButton } from "./theme.ts";

allowOnlyEmptyMarkup();
const theme = themeButton();
const [snapshot, index] = ["snapshot", "index"].map((id) => document.getElementById(id)?.textContent);
const source = snapshot && index ? snapshotSource(JSON.parse(snapshot), index) : serverSource();
source
  .overview()
  .then((overview) => startShell(source, overview, theme))
  .catch((error: unknown) => fill(document.body, h("div", { class: "empty" }, failure(error))));
