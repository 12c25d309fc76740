import type { Site } from "../paths.ts";
import { cleansByForce, discardsChanges, pushesByForce, resetsHard } from "./git.ts";
import { copiesToRoot, runsDownload, sendsSecrets } from "./network.ts";
import { forksWithoutEnd, opensToEveryone, publishes, runsPrivileged } from "./programs.ts";
import {
  isAuthorizedKeys,
  isClaudeSettings,
  isConfigToml,
  isEnvFile,
  isInGnupg,
  isInSecrets,
  isPrivateKey,
} from "./protected-paths.ts";
import { removesTooMuch } from "./removal.ts";
import type { Rule } from "./rule.ts";
import { changesGuardFile, loosensGuard } from "./self.ts";

const WEB_CLIENTS = "curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod";

function onPath(test: (path: string, site: Site) => boolean): Rule["file"] {
  return ({ path }, { site }) => test(path, site);
}

/** Among matches of the same level, the earlier rule is the one named. */
export const BUILT_IN_RULES: readonly Rule[] = [
  {
    id: "guard-self",
    level: "block",
    essential: true,
    why: "This would loosen the guard, retire an entry that guards, grant trust or alter receipts, which is for a person to do.",
    instead: "Tell the user what you want changed and why, so that they can do it in their own terminal.",
    command: loosensGuard,
    file: changesGuardFile,
    keyWords: ["engram guard toggle|level|allow|defaults|reset", "engram trust|uninstall", "engram set|unset profile"],
  },
  {
    id: "rm-recursive-root",
    level: "block",
    essential: true,
    why: "This recursively deletes the work tree, its history, or files outside it.",
    instead: "Name the folders to delete, inside the work tree or the temporary folder, or ask the user to do it.",
    file: removesTooMuch,
  },
  {
    id: "fork-bomb",
    level: "block",
    essential: true,
    why: "This starts copies of itself until the machine stops responding.",
    instead: "Start a fixed number of processes.",
    command: forksWithoutEnd,
    keyWords: [": () | &"],
  },
  {
    id: "data-exfiltration",
    level: "block",
    essential: true,
    why: "This sends a file of secrets to another machine.",
    instead: "Send a copy with made-up values, or ask the user to send it.",
    command: sendsSecrets,
    keyWords: [
      `${WEB_CLIENTS} -d|-f|-t|--data|--data-binary|--upload-file|-infile|-body .env|.env.*|*.key|id_rsa|id_ed25519`,
    ],
  },
  {
    id: "npm-publish",
    level: "block",
    why: "A published version is public and cannot be taken back.",
    instead: "Check the package with --dry-run, and leave the release to the user or CI.",
    command: publishes,
    keyWords: ["npm|pnpm|yarn|bun|cargo publish"],
  },
  {
    id: "curl-pipe-interpreter",
    level: "block",
    why: "This runs downloaded code that nobody has read.",
    instead: "Save it to a file and read it first, or use a package manager.",
    command: runsDownload,
    keyWords: [`${WEB_CLIENTS} | sh|bash|zsh|python|python3|node|ruby|perl`, `${WEB_CLIENTS} iex|invoke-expression`],
  },
  {
    id: "chmod-777",
    level: "block",
    why: "Mode 777 lets every user change and run the file.",
    instead: "Give the least that works, such as 755, 644 or u+x.",
    command: opensToEveryone,
    keyWords: ["chmod 777|0777"],
  },
  {
    id: "git-reset-hard",
    level: "block",
    why: "A hard reset destroys uncommitted work.",
    instead: "Use `git stash`, or `git reset --keep`.",
    command: resetsHard,
    keyWords: ["git reset --hard"],
  },
  {
    id: "git-clean-force",
    level: "block",
    why: "This deletes untracked files, which git cannot bring back.",
    instead: "List them with `git clean -n` and remove your own by name, or use `git stash -u`.",
    command: cleansByForce,
    keyWords: ["git clean --force|-f*|-?f*|-??f*"],
  },
  {
    id: "docker-privileged",
    level: "block",
    why: "A privileged container has full control of the host.",
    instead: "Grant only what it needs, with --cap-add or --device.",
    command: runsPrivileged,
    keyWords: ["docker|podman --privileged"],
  },
  {
    id: "scp-rsync-root",
    level: "block",
    why: "This copies files into the root user's home.",
    instead: "Copy them to an unprivileged account or the application's folder.",
    command: copiesToRoot,
    keyWords: ["scp|rsync *:/root|*:/root/*"],
  },
  {
    id: "git-force-push",
    level: "ask",
    why: "A forced push can overwrite other people's commits.",
    instead: "Use --force-with-lease.",
    command: pushesByForce,
    keyWords: ["git push --force|-f"],
  },
  {
    id: "git-discard",
    level: "ask",
    why: "This throws away uncommitted or stashed changes.",
    instead: "Keep them with `git stash`, or undo only your own edits.",
    command: discardsChanges,
    keyWords: ["git checkout --|.|-f", "git restore", "git stash drop|clear"],
  },
  {
    id: "gnupg-directory",
    level: "block",
    why: "The .gnupg folder holds the user's private keys.",
    instead: "Use gpg's own commands, such as `gpg --list-keys`.",
    file: onPath(isInGnupg),
  },
  {
    id: "authorized-keys",
    level: "block",
    why: "authorized_keys decides who can log in to a machine.",
    instead: "Give the user the public key to add.",
    command: ({ program }) => program === "ssh-copy-id",
    file: onPath(isAuthorizedKeys),
  },
  {
    id: "env-files",
    level: "block",
    why: "An .env file holds secrets.",
    instead: "Read .env.example for the names, and ask the user to set the values.",
    file: onPath(isEnvFile),
  },
  {
    id: "secrets-directory",
    level: "block",
    why: "This file is in a secrets folder.",
    instead: "Refer to it by its path without opening it, or ask the user.",
    file: onPath(isInSecrets),
  },
  {
    id: "pem-key-files",
    level: "block",
    why: "This file may be a private key.",
    instead: "Use the public key or certificate, or pass the path to the program that needs it.",
    file: onPath(isPrivateKey),
  },
  {
    id: "claude-settings",
    level: "ask",
    why: "These settings hold the agent's own permissions and hooks.",
    instead: "Show the user the change that you propose.",
    file: onPath(isClaudeSettings),
  },
  {
    id: "config-toml",
    level: "warn",
    why: "config.toml often holds tokens or an agent's own settings.",
    instead: "Touch only the keys you need, and repeat no secret from it.",
    file: onPath(isConfigToml),
  },
];

export function builtInRule(id: string): Rule | undefined {
  return BUILT_IN_RULES.find((rule) => rule.id === id);
}
