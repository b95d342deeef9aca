// A match's talk: its lines in the shell and on a page of their own, and the form that adds one.
import { randomUUID } from 'node:crypto';
import type { Context } from 'koa';
import type { JSX } from 'preact';
import * as v from 'valibot';
import type { Match } from '../../matches/match.ts';
import { LineText, MAX_LINE_LENGTH, MAX_LINES } from '../../matches/messages.ts';
import { onOneLine } from '../../ssb/message.ts';
import { displayName } from '../board-choice.ts';
import { readFields, textField } from '../body.ts';
import { Refusal, withPeer } from '../refusal.ts';
import { relativeTime } from '../relative-time.ts';
import { sendPage } from '../send-page.tsx';
import { parameter, type Site, visitOf } from '../site.ts';
import {
  Author,
  HiddenFields,
  matchLink,
  matchPartLink,
  PageHeader,
  Pager,
  pageOf,
  useVisit,
  withQuery,
} from '../views/layout.tsx';
import { CauseText } from '../views/notices.tsx';
import { findMatch, isBlocked, readyToOpen, readyToSend } from './access.ts';
import { idOf } from './actions.ts';
import { shorten } from './row.tsx';

export const TALK_PATH = '/games/talk';
const LINES_A_PAGE = 40;

export interface ShownLine {
  from: string;
  text: string;
  time: number;
  /** The game wrote it, and not its player. */
  isInfo?: boolean;
  link?: string;
}

/** The oldest first. What was said in a rematch that gave way to this one comes before the rest. */
export function linesOf(site: Site, match: Match): ShownLine[] {
  const replaced = site.matchList.replacedBy(match).filter(({ lineCounts }) => lineCounts.some(Boolean));
  const said = [...replaced, match].flatMap((each) =>
    (site.matches.open(each)?.talk.lines ?? []).map(({ member, text, at, arrived }) => ({
      from: each.members[member] ?? '',
      text,
      time: Math.min(at, arrived),
    })),
  );
  const infos = infoLines(site, match);
  const lines: ShownLine[] = [];
  let taken = 0;
  for (const line of said) {
    for (let info = infos[taken]; info && info.time <= line.time; info = infos[++taken]) lines.push(info);
    lines.push(line);
  }
  return [...lines, ...infos.slice(taken)].filter(({ from }) => !isBlocked(site, from));
}

/**
 * A page's `info` lines, and its texts that notify the user. Where the peer runs the rules, none is believed. A text that
 * only notifies stands once, at its latest, or every "Your turn" of a long game would bury the talk.
 */
function infoLines(site: Site, match: Match): ShownLine[] {
  const play = site.matches.rulesOf(match) ? undefined : site.matches.open(match);
  const me = site.peer.id ?? '';
  const lines = new Map<number | string, ShownLine>();
  for (const [at, { info, notify, from, href }] of (play?.updates ?? []).entries()) {
    const text = (from !== me && (notify?.[me] ?? notify?.['*'])) || info;
    if (!text) continue;
    const key = info || href ? at : `${from} ${text}`;
    const link = href && matchLink(match, at + 1);
    lines.delete(key);
    lines.set(key, { from, text, time: play?.arrivals[at] ?? 0, isInfo: true, link });
  }
  return [...lines.values()];
}

export async function say(ctx: Context, site: Site): Promise<void> {
  const fields = await readFields(ctx);
  const [id = '', typed = '', given = ''] = ['match', 'text', 'token'].map((name) => textField(fields, name));
  // The form carries a token, so that a double tap or a retry sends one line.
  const token = given || randomUUID();
  try {
    const text = v.safeParse(LineText, typed);
    if (!text.success) throw new Refusal(400, 'lineLength', undefined, { most: MAX_LINE_LENGTH });
    await readyToSend(site);
    const named = findMatch(site, id);
    const match = site.matchList.replaced().get(named) ?? named;
    const outcome = await withPeer(site.matchSender.say(match.id, idOf(token, text.output), text.output));
    if (outcome === 'full') throw new Refusal(422, 'talkFull', undefined, { most: MAX_LINES });
    if (outcome === 'tooFast') throw new Refusal(429, 'talkFast');
    ctx.redirect(matchPartLink(match, 'talk'));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const visit = visitOf(ctx, site);
    ctx.status = error.status;
    const form = <TalkForm id={id} token={token} typed={typed} refusal={error} />;
    sendPage(ctx, visit, visit.t('talk.title'), <TalkPage match={site.matchList.find(id)}>{form}</TalkPage>);
  }
}

/** Page 1 has the latest lines. */
export async function showTalk(ctx: Context, site: Site): Promise<void> {
  await readyToOpen(site, parameter(ctx, 'match'));
  const match = findMatch(site, parameter(ctx, 'match'));
  const visit = visitOf(ctx, site);
  const lines = linesOf(site, match);
  const paging = pageOf(lines.length, LINES_A_PAGE, parameter(ctx, 'page'));
  sendPage(
    ctx,
    visit,
    visit.t('talk.title'),
    <TalkPage match={match}>
      <Lines lines={lines.slice(-paging.from - LINES_A_PAGE, lines.length - paging.from)} />
      <Pager {...paging} linkTo={(page) => talkLink(match, page)} />
    </TalkPage>,
  );
}

function talkLink({ id }: Match, page: number): string {
  return withQuery(TALK_PATH, { match: id, page: String(page) });
}

function TalkPage({
  match,
  children,
}: {
  match?: Match;
  children: JSX.Element | JSX.Element[];
}): JSX.Element {
  const { t } = useVisit();
  return (
    <>
      <PageHeader title={t('talk.title')} />
      <section class="og-panel">{children}</section>
      {match && (
        <a class="og-button og-shortcut" href={matchLink(match)}>
          {t('inbox.open')}
        </a>
      )}
    </>
  );
}

export function TalkPanel({ match, lines }: { match: Match; lines: ShownLine[] }): JSX.Element {
  const { t } = useVisit();
  return (
    <section class="og-panel" id="talk">
      <h2>{t('talk.title')}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, and a keyboard must be able to do that. */}
      <div id="lines" role="log" aria-label={t('talk.title')} tabIndex={0} data-live>
        <div>
          {lines.length > LINES_A_PAGE && (
            <a class="og-button" href={talkLink(match, 2)}>
              {t('talk.earlier')}
            </a>
          )}
          <Lines lines={lines.slice(-LINES_A_PAGE)} />
        </div>
      </div>
      <TalkForm id={match.id} token={randomUUID()} />
    </section>
  );
}

/** Under the frame, where it is seen without scrolling: a friend's latest line, until the user has answered it. */
export function TalkShortcut({ lines }: { lines: ShownLine[] }): JSX.Element {
  const visit = useVisit();
  const latest = lines.findLast(({ isInfo }) => !isInfo);
  return latest && latest.from !== visit.peer.id ? (
    <a class="og-latest-line og-said" href="#talk">
      <bdi>{displayName(visit, latest.from)}</bdi>: <bdi>{shorten(latest.text)}</bdi>
    </a>
  ) : (
    <a class="og-latest-line" href="#talk">
      {visit.t('talk.title')}
    </a>
  );
}

function Lines({ lines }: { lines: ShownLine[] }): JSX.Element {
  const { t, peer, language } = useVisit();
  if (lines.length === 0) return <p class="og-footnote">{t('talk.none')}</p>;
  return (
    <ul class="og-notes">
      {lines.map(({ from, text, time, isInfo, link }, at) => {
        const shown = isInfo ? shorten(onOneLine(text)) : text;
        return (
          <li
            key={at}
            class={isInfo ? 'og-info' : from === peer.id ? 'og-own' : undefined}
            title={relativeTime(time, language)}
          >
            <Author id={from} />: <bdi>{link ? <a href={link}>{shown}</a> : shown}</bdi>
          </li>
        );
      })}
    </ul>
  );
}

interface TalkFormProps {
  /** The match's. */
  id: string;
  token: string;
  typed?: string;
  refusal?: Refusal;
}

/** The page's script sends it without leaving the game, and shows `data-failure` if there is no answer. */
function TalkForm({ id, token, typed, refusal }: TalkFormProps): JSX.Element {
  const { t } = useVisit();
  return (
    <form method="POST" action="/games/say" id="say" data-failure={t('talk.unsent')}>
      <HiddenFields fields={{ match: id, token }} />
      <p role="alert" id="talk-problem">
        {refusal && <CauseText refusal={refusal} />}
      </p>
      <div class="og-field">
        <textarea
          id="talk-text"
          name="text"
          rows={refusal ? 6 : 1}
          dir="auto"
          required
          enterkeyhint="send"
          placeholder={t('talk.placeholder')}
          aria-label={t('talk.placeholder')}
        >
          {typed}
        </textarea>
        <button type="submit">{t('talk.send')}</button>
      </div>
    </form>
  );
}
