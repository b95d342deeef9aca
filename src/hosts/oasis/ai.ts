import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import withTimeout from 'p-timeout';
import satisfies from 'semver/functions/satisfies.js';
import { load } from '../../data/package.ts';
import type { LanguageModel } from '../../games/contract.ts';
import { attempt } from '../../games/kit/attempt.ts';
import { oasisModel } from '../../module/language-model.ts';
import { OASIS_PATHS, warnMissingExtra } from './paths.ts';

interface AiClient {
  ask(question: { system: string; input: string; lang?: string; maxTokens: number }): Promise<string>;
  isModelInstalled?(): boolean;
}

const OPEN_SERVICE = 'http://localhost:4001';
/** Earlier, the service adds the user's own data to any prompt. Later, it needs a token that only the client has. */
const HAS_OPEN_SERVICE = '>=0.7.4 <1.1.6';
const MAX_TOKENS = 160;

/** Gives a function to call while Oasis's AI module is on. That gives Oasis's language model, if it has one now. */
export function findModel(root: string, version: string): () => LanguageModel | undefined {
  const path = join(root, OASIS_PATHS.aiClient);
  const missing = (): undefined =>
    warnMissingExtra("Oasis's AI client", path, "Oasis's model is not offered as a commentator");
  if (!existsSync(path)) {
    const model = satisfies(version, HAS_OPEN_SERVICE) ? oasisModel(OPEN_SERVICE) : missing();
    const hasModelFile = (): boolean | undefined =>
      attempt(() => readdirSync(dirname(path)).some((name) => name.endsWith('.gguf')));
    return () => (hasModelFile() ? model : undefined);
  }

  let current: (() => LanguageModel | undefined) | undefined;
  const open = (): (() => LanguageModel | undefined) => {
    const client: AiClient | undefined = attempt(() => load(path));
    const model = typeof client?.ask === 'function' ? clientModel(client) : missing();
    return () => (attempt(() => client?.isModelInstalled?.()) === false ? undefined : model);
  };
  // Loading the client changes how Oasis reacts to signals, so that waits until the AI is wanted.
  return () => {
    current ??= open();
    return current();
  };
}

/** `ask` cannot be aborted, so questions go one at a time, and one whose caller has given up is never asked. */
function clientModel(client: AiClient): LanguageModel {
  const oneAtATime = pLimit(1);
  return ({ system, user, language }, signal) => {
    const asking = oneAtATime(() => {
      signal.throwIfAborted();
      return client.ask({ system, input: user, lang: language, maxTokens: MAX_TOKENS });
    });
    return withTimeout(asking, { milliseconds: Number.POSITIVE_INFINITY, signal }).catch((error) => {
      throw signal.aborted ? new Error("Oasis's model did not answer in time") : error;
    });
  };
}
