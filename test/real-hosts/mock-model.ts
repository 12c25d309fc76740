import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { WIRE_FORMATS } from "./wire-formats.ts";

/** A model on loopback that makes the scripted tool calls in order, then answers with text, and keeps each request body. */
export async function startMockModel() {
  const model = { url: "", calls: [], requests: [], close };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const { pathname } = new URL(request.url, model.url);
    const format = WIRE_FORMATS.find(({ ending }) => pathname.endsWith(ending));
    if (!format) return response.writeHead(404).end();
    model.requests.push(body);
    // A side request, such as one for a title, offers no tools and must not use up a step.
    const call = JSON.parse(body).tools?.length ? model.calls.shift() : undefined;
    const events = format.reply(call && { id: `call_${model.requests.length}`, ...call });
    response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
  });
  function close() {
    server.close();
    server.closeAllConnections();
  }
  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${server.address().port}`;
  return model;
}
