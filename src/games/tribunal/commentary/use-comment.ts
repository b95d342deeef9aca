import { useEffect, useState } from 'preact/hooks';
import * as v from 'valibot';
import { language } from '../../kit/context.ts';
import type { CaseTexts } from '../cases/texts.ts';
import type { View } from '../rules/view.ts';
import { type Briefing, makeBriefing, PATIENCE_MS } from './briefing.ts';
import { isModelOn } from './model-switch.tsx';
import { remarkOn, remarkText } from './remark.ts';
import { summarize } from './summary.ts';

const Answer = v.object({ line: v.nullable(v.string()) });

/**
 * The commentator's line on the host's screen: the built-in one at once, then the model's if the host has
 * opted in and it comes in time. Call it where it stays mounted, since each mount asks the model afresh.
 */
export function useComment(view: View, texts: CaseTexts): string | null {
  const summary = summarize(view);
  const occasion = summary && `${summary.moment} ${summary.round} ${summary.caseId}`;
  const [heard, setHeard] = useState<{ occasion: string | null; line: string | null }>();

  // Once an occasion: a vote that comes in changes the view, and is no reason to ask again.
  useEffect(() => {
    if (!summary || !isModelOn()) return undefined;
    const asking = new AbortController();
    const timer = setTimeout(() => asking.abort(), PATIENCE_MS);
    void askModel(makeBriefing(summary, texts, language), asking.signal).then((line) => {
      if (!asking.signal.aborted) setHeard({ occasion, line });
    });
    return () => {
      clearTimeout(timer);
      asking.abort();
      setHeard(undefined);
    };
  }, [occasion]);

  if (!summary) return null;
  return (heard?.occasion === occasion && heard.line) || remarkText(remarkOn(summary), language);
}

async function askModel(briefing: Briefing, signal: AbortSignal): Promise<string | null> {
  try {
    const response = await fetch('/games/tribunal/commentary', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(briefing),
      signal,
    });
    return v.parse(Answer, await response.json()).line;
  } catch {
    return null;
  }
}
