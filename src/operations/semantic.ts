import { existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { readCatalog } from "../catalog/catalog.ts";
import { select } from "../catalog/select.ts";
import { EngramError } from "../errors.ts";
import { vectorsOf } from "../models/embed-entries.ts";
import { loadEmbedder, reasonOf } from "../models/embedder.ts";
import { RUNTIME, semanticFiles } from "../models/semantic-files.ts";
import {
  hasModel,
  hasRuntime,
  installModel,
  installRuntime,
  MODEL,
  MODEL_MEGABYTES,
  modelIn,
} from "../models/semantic-install.ts";
import { deleteVectors } from "../models/vector-cache.ts";
import { readConfig } from "../store/config.ts";
import { storesToRead } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";
import { counted } from "../text/printable.ts";
import { setConfig } from "./config.ts";
import type { SetupPlan, SetupReport } from "./install.ts";

type Change = SetupReport["changes"][number];

/** What turning search by meaning on would fetch, and the function that does it and embeds the stores. */
export function planSemanticInstall(workspace: Workspace, folder: string | undefined): SetupPlan {
  const { home } = workspace;
  const files = semanticFiles(home);
  const local = folder === undefined ? undefined : modelIn(resolve(workspace.cwd, folder));
  const [needsRuntime, needsModel] = [!hasRuntime(home), local !== undefined || !hasModel(home)];
  const runtime = `${RUNTIME.name} ${RUNTIME.version}${needsRuntime ? `, ${RUNTIME.megabytes} MB from npm` : ""}`;
  const model = local ? `a copy of ${local.weights}` : `${MODEL.name}, ${MODEL_MEGABYTES} MB from Hugging Face`;
  const stores = storesToRead(workspace, "all").filter(({ entries }) => existsSync(entries));
  const changes = [
    change(needsRuntime ? "create" : "unchanged", files.runtime, runtime),
    change(needsModel ? "create" : "unchanged", files.weights, needsModel ? model : "the model"),
    settingChange(home, true),
    ...stores.map(({ cache }) => change("update", cache, "the entries' vectors")),
  ];
  const steps: string[] = [];
  const apply = async (): Promise<void> => {
    if (needsRuntime) await installRuntime(workspace);
    if (needsModel) await installModel(workspace, local);
    const embedder = await loadEmbedder(home).catch((error: unknown) => {
      const hint = "Run `engram uninstall semantic`, then install it again.";
      throw new EngramError("io", `The model in ${files.folder} does not run: ${reasonOf(error)}.`, hint);
    });
    await setConfig(workspace, { key: "semantic", value: true });
    const embedded = await readCatalog(workspace, stores, async (catalog) => {
      const entries = select(catalog, { state: "any" });
      await vectorsOf(workspace, catalog, entries, embedder);
      return entries.size;
    });
    steps.push(`Search by meaning is on, with ${counted(embedded, "entry", "entries")} embedded.`);
  };
  return { report: { changes, steps }, apply };
}

export function planSemanticUninstall(workspace: Workspace): SetupPlan {
  const { folder } = semanticFiles(workspace.home);
  const setting = settingChange(workspace.home, false);
  const changes = [...(existsSync(folder) ? [change("remove", folder, "the model and its runtime")] : []), setting];
  const apply = async (): Promise<void> => {
    if (setting.action !== "unchanged") await setConfig(workspace, { key: "semantic", value: null });
    for (const store of storesToRead(workspace, "all")) deleteVectors(store);
    rmSync(folder, { recursive: true, force: true });
  };
  return { report: { changes, steps: [] }, apply };
}

function settingChange(home: string, wanted: boolean): Change {
  const isOn = readConfig(home, "personal").semantic === true;
  return change(isOn === wanted ? "unchanged" : "update", resolve(home, "config.json"), "the setting");
}

function change(action: Change["action"], path: string, holds: string): Change {
  return { host: "semantic", scope: "user", path, holds, action };
}
