import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import MiniSearch from "minisearch";
import type { snapshot } from "../operations/page/snapshot.ts";
import { INDEX_OPTIONS } from "./export-index.ts";

export type Snapshot = Omit<Awaited<ReturnType<typeof snapshot>>, "warnings">;

const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="5.5" fill="none" stroke="#6d5ae6" stroke-width="3"/></svg>',
);

/** The whole page as one file, from the bundle in `assets`. With `data` it needs no server, and may reach none. */
export function pageDocument(assets: string, data?: Snapshot): { html: string; policy: string } {
  const read = (name: string): string => readFileSync(join(assets, name), "utf8");
  const allow = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const [script, style] = [read("page.js"), read("page.css")];
  const policy = [
    "default-src 'none'",
    `script-src ${allow(script)}`,
    `style-src ${allow(style)}`,
    "img-src data:",
    `connect-src ${data ? "'none'" : "'self'"}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>engram</title>
<link rel="icon" href="data:image/svg+xml,${ICON}">
<style>${style}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
${data ? dataBlock("snapshot", data) + dataBlock("index", indexOf(data)) : ""}
${dataBlock("licences", read("LICENCES.txt"))}
<script>${script}</script>
</html>
`;
  return { html, policy };
}

/** Built now, since for a large store that takes seconds which every reader would otherwise wait. */
function indexOf({ entries }: Snapshot): MiniSearch {
  const index = new MiniSearch(INDEX_OPTIONS);
  index.addAll(entries.map(({ entry }, id) => ({ ...entry, id })));
  return index;
}

function dataBlock(id: string, value: unknown): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;
}
