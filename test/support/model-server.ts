import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface ModelRequest {
  path: string;
  headers: IncomingHttpHeaders;
  body: { model?: string; messages?: { role: string; content: string }[]; input?: string; raw?: boolean };
}

/** A line to answer with, or a function that takes over the response. */
export type Reply = string | ((response: ServerResponse, request: ModelRequest) => void);

export function sendJson(response: ServerResponse, status: number, body: unknown) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

export function completion(content: string | null, finishReason = 'stop') {
  const message = { role: 'assistant', content, refusal: null };
  return {
    id: 'chatcmpl-1',
    object: 'chat.completion',
    created: 1,
    model: 'jester',
    choices: [{ index: 0, message, logprobs: null, finish_reason: finishReason }],
    usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
  };
}

export function apiError(message: string, code: string | null = null) {
  return { error: { message, type: 'invalid_request_error', param: null, code } };
}

/** Speaks OpenAI's `POST /v1/chat/completions` and Oasis's `POST /ai` on a free loopback port, for one test. */
export async function startModelServer(reply: Reply, key?: string) {
  const model = { origin: '', url: '', reply, requests: [] as ModelRequest[], stop };
  const server = createServer(async (incoming, response) => {
    const { url: path = '', headers, method } = incoming;
    const body = (await json(incoming).catch(() => ({}))) as ModelRequest['body'];
    const request = { path, headers, body };
    model.requests.push(request);
    const route = `${method} ${path.split('?')[0]}`;
    if (route !== 'POST /ai' && route !== 'POST /v1/chat/completions') {
      sendJson(response, 404, apiError(`Invalid URL (${route})`));
    } else if (key && headers.authorization !== `Bearer ${key}`) {
      sendJson(response, 401, apiError(`Incorrect API key: ${headers.authorization}`, 'invalid_api_key'));
    } else if (path !== '/ai' && !body.messages?.length) {
      sendJson(response, 400, apiError('messages is required', 'missing_required_parameter'));
    } else if (typeof model.reply === 'string') {
      sendJson(response, 200, path === '/ai' ? { answer: model.reply } : completion(model.reply));
    } else model.reply(response, request);
  });
  function stop() {
    server.close();
    server.closeAllConnections();
  }
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(stop);
  model.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  model.url = `${model.origin}/v1`;
  return model;
}
