import { readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "vitest";
import { withLock } from "../../src/store/lock.ts";
import { ownIdentity } from "../../src/store/process-identity.ts";
import { temporaryFolder } from "../support/folders.ts";
import { refusal } from "../support/memory.ts";

const NO_SUCH_PID = 2 ** 30;
const tryLock = (folder, name = "write") => withLock(folder, name, () => "held", 30);

function claimedBy(owner, { ageSeconds = 0, inode } = {}) {
  const folder = temporaryFolder();
  const { space, pid, started } = { ...ownIdentity(), ...owner };
  const path = join(folder, `write-${inode ?? statSync(folder).ino}.lock.word.${space}.${pid}.${started}`);
  const then = Date.now() / 1000 - ageSeconds;
  writeFileSync(path, "");
  utimesSync(path, then, then);
  return folder;
}

test("holders never overlap, and leave nothing behind", async () => {
  const folder = temporaryFolder();
  let count = 0;
  const increment = async () => {
    const seen = count;
    await pause(2);
    count = seen + 1;
  };
  await Promise.all(Array.from({ length: 20 }, () => withLock(folder, "write", increment)));
  expect(count).toBe(20);
  expect(readdirSync(folder)).toEqual([]);
});

test("a failure releases the lock", async () => {
  const folder = temporaryFolder();
  await expect(withLock(folder, "write", () => Promise.reject(new Error("failed")))).rejects.toThrow("failed");
  expect(await tryLock(folder)).toBe("held");
});

test("a live process's lock is never stolen, however old, and blocks no other lock", async () => {
  const folder = claimedBy({}, { ageSeconds: 86_400 });
  expect(await refusal(tryLock(folder), "locked")).toContain(`Process ${process.pid}`);
  expect(await tryLock(folder, "other")).toBe("held");
});

test("a dead process's lock stalls nothing", async () => {
  const folder = claimedBy({ pid: NO_SUCH_PID });
  expect(await tryLock(folder)).toBe("held");
  expect(readdirSync(folder)).toEqual([]);
});

test.runIf(process.platform === "linux")("nor does it once its pid has been reused", async () => {
  expect(await tryLock(claimedBy({ started: "1" }))).toBe("held");
});

test("a holder in another container counts for as long as it keeps its claim fresh", async () => {
  const foreign = { space: "elsewhere", pid: NO_SUCH_PID };
  await refusal(tryLock(claimedBy(foreign)), "locked");
  expect(await tryLock(claimedBy(foreign, { ageSeconds: 60 }))).toBe("held");
});

test("a claim that was copied from another folder counts for nothing", async () => {
  expect(await tryLock(claimedBy({}, { inode: 1 }))).toBe("held");
});
