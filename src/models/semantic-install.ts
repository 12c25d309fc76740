import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { EngramError, unlessMissing } from "../errors.ts";
import { renameFile, writeFileAtomic } from "../store/atomic-file.ts";
import { prepareHome } from "../store/scratch.ts";
import type { Workspace } from "../store/workspace.ts";
import { download, type HubFile } from "./download.ts";
import { openEmbedder, reasonOf } from "./embedder.ts";
import { hasPackage, type RuntimePackage } from "./runtime-package.ts";
import { RUNTIME, semanticFiles } from "./semantic-files.ts";

export const MODEL = { name: "Xenova/all-MiniLM-L6-v2", revision: "751bff37182d3f1213fa05d7196b954e230abad9" };

const WEIGHTS: HubFile = {
  path: "onnx/model_quantized.onnx",
  bytes: 22_972_370,
  sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
};
const TOKENIZER: HubFile = {
  path: "tokenizer.json",
  bytes: 711_661,
  sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};
export const MODEL_MEGABYTES = Math.round((WEIGHTS.bytes + TOKENIZER.bytes) / 1e6);
const LOCAL_WEIGHTS = [WEIGHTS.path, "model_quantized.onnx", "onnx/model.onnx", "model.onnx"];

export type ModelPaths = Record<"weights" | "tokenizer", string>;

export function modelIn(folder: string): ModelPaths {
  const weights = LOCAL_WEIGHTS.map((name) => join(folder, name)).find(existsSync);
  const tokenizer = join(folder, TOKENIZER.path);
  if (weights && existsSync(tokenizer)) return { weights, tokenizer };
  const hint = `It needs ${TOKENIZER.path} and one of ${LOCAL_WEIGHTS.join(", ")}.`;
  throw new EngramError("not_found", `${folder} does not hold a model.`, hint);
}

export function hasRuntime(home: string): boolean {
  return hasPackage(semanticFiles(home).runtime, RUNTIME);
}

/** Whether the installed files are those that were installed. */
export function hasModel(home: string): boolean {
  const { weights, tokenizer, fingerprint } = semanticFiles(home);
  const matches = () => readFileSync(fingerprint, "utf8") === hashOf(readFileSync(weights), readFileSync(tokenizer));
  return unlessMissing(matches) ?? false;
}

export function installRuntime(workspace: Workspace): Promise<void> {
  return installPackage(workspace, semanticFiles(workspace.home).runtime, RUNTIME);
}

/** Installs a package that brings the native runtime, into a folder of its own. */
export async function installPackage(
  { home, onProgress }: Workspace,
  runtime: string,
  { name, version }: RuntimePackage,
  overrides: Record<string, string> = {},
): Promise<void> {
  prepareHome(home);
  const staging = `${runtime}.new`;
  rmSync(staging, { recursive: true, force: true });
  mkdirSync(staging, { recursive: true });
  writeFileSync(join(staging, "package.json"), JSON.stringify({ private: true, overrides }));
  // In its own folder, so that no project's .npmrc applies. The package's script would fetch GPU libraries.
  const flags = [
    "--prefix",
    staging,
    "--global=false",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  ];
  const wanted = `${name}@${version}`;
  onProgress?.(0, 1, `Installing ${wanted}`);
  const npm = await execa("npm", ["install", ...flags, wanted], { cwd: staging, stdin: "ignore", reject: false });
  onProgress?.(1, 1, `Installing ${wanted}`);
  if (npm.failed) {
    rmSync(staging, { recursive: true, force: true });
    const reason = npm.stderr?.split("\n").slice(0, 3).join("\n") || npm.shortMessage;
    throw new EngramError("io", `npm could not install ${wanted}: ${reason}`, "Check that npm works, and try again.");
  }
  dropOtherPlatforms(join(staging, "node_modules", RUNTIME.name, "bin", "napi-v6"));
  rmSync(runtime, { recursive: true, force: true });
  renameFile(staging, runtime);
}

/** Installs the model at `local`, or the default one from the hub. One that does not run replaces nothing. */
export async function installModel({ home, onProgress }: Workspace, local: ModelPaths | undefined): Promise<void> {
  const files = semanticFiles(home);
  const weights = local ? readFileSync(local.weights) : await download(MODEL, WEIGHTS, onProgress);
  const tokenizer = local ? readFileSync(local.tokenizer) : await download(MODEL, TOKENIZER, onProgress);
  if (local) {
    await openEmbedder({ ...files, ...local }, "")
      .then((embedder) => embedder.embed("A test."))
      .catch((error: unknown) => {
        const hint = "Name a sentence-embedding model in ONNX form.";
        throw new EngramError("unreadable", `${local.weights} does not run: ${reasonOf(error)}.`, hint);
      });
  }
  rmSync(files.fingerprint, { force: true });
  writeFileAtomic(files.weights, weights);
  writeFileAtomic(files.tokenizer, tokenizer);
  writeFileAtomic(files.fingerprint, hashOf(weights, tokenizer));
}

function hashOf(weights: Buffer, tokenizer: Buffer): string {
  return createHash("sha256").update(RUNTIME.version).update(weights).update(tokenizer).digest("hex");
}

/** The package carries every system's binaries, which are most of its size. */
function dropOtherPlatforms(binaries: string): void {
  for (const platform of unlessMissing(() => readdirSync(binaries)) ?? []) {
    if (platform !== process.platform) rmSync(join(binaries, platform), { recursive: true });
  }
}
