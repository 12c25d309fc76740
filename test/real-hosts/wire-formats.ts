// Each format streams one reply: the tool call `{id, name, input, namespace?}` when there is one, else a short text.
const TEXT = "Done.";

function anthropic(call) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = call
    ? [
        { type: "tool_use", id: call.id, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: TEXT },
      ];
  const message = {
    id: `msg_${call?.id ?? "text"}`,
    type: "message",
    role: "assistant",
    model: "m",
    content: [],
    usage,
  };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ].map((event) => `event: ${event.type}\n${data(event)}`);
}

function chatCompletions(call) {
  const chunk = (choice, rest = {}) =>
    data({ id: "c", object: "chat.completion.chunk", model: "m", choices: [{ index: 0, ...choice }], ...rest });
  const delta = call
    ? { tool_calls: [{ index: 0, id: call.id, type: "function", function: asFunction(call) }] }
    : { content: TEXT };
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  return [
    chunk({ delta: { role: "assistant", ...delta } }),
    chunk({ delta: {}, finish_reason: call ? "tool_calls" : "stop" }, { usage }),
    "data: [DONE]\n\n",
  ];
}

function responses(call) {
  const item = call
    ? { type: "function_call", call_id: call.id, namespace: call.namespace, ...asFunction(call) }
    : { type: "message", role: "assistant", id: "msg", content: [{ type: "output_text", text: TEXT }] };
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
  return [
    { type: "response.created", response: { id: "r" } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id: "r", usage } },
  ].map(data);
}

function gemini(call) {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: TEXT };
  const usageMetadata = { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 };
  return [data({ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata })];
}

function asFunction(call) {
  return { name: call.name, arguments: JSON.stringify(call.input) };
}

function data(event) {
  return `data: ${JSON.stringify(event)}\n\n`;
}

export const WIRE_FORMATS = [
  { ending: "/v1/messages", reply: anthropic },
  { ending: "/v1/chat/completions", reply: chatCompletions },
  { ending: "/v1/responses", reply: responses },
  { ending: ":streamGenerateContent", reply: gemini },
];
