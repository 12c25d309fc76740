// Times a request of the page to one running `engram ui`.
import { timeLastCall } from "./last-call.mjs";
import { withPage } from "./page-server.mjs";

await withPage((link) => {
  const [origin, token] = link.split("/#token=");
  return timeLastCall(async (name, input) => {
    const request = { method: "POST", headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(input) };
    const response = await fetch(`${origin}/api/${name}`, request);
    const text = await response.text();
    if (!response.ok) throw new Error(text);
  });
});
