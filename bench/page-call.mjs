// Times a request of the page to one running `engram ui`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { timeLastCall } from "./last-call.mjs";
import { script } from "./measure.mjs";

const server = spawn(process.execPath, [script("../dist/cli/engram.cjs"), "ui"], {
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const [origin, token] = String(await once(server.stdout, "data"))
    .trim()
    .split("/#token=");
  await timeLastCall(async (name, input) => {
    const request = { method: "POST", headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(input) };
    const response = await fetch(`${origin}/api/${name}`, request);
    const text = await response.text();
    if (!response.ok) throw new Error(text);
  });
} finally {
  server.kill();
}
