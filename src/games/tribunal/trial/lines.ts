// The lines of a trial's case, as the rules for lines make them from the members' moves. None has any say in a verdict.

import { createRandom } from '../../kit/random.ts';
import { botOf } from '../bots/characters.ts';
import {
  applauseOf,
  applauseRefusal,
  canStrike,
  hasApplauseToGive,
  mostApplauded,
  type ReadLine,
  type ShownLine,
  showLine,
  struckOut,
  withApplause,
} from '../rules/applause.ts';
import {
  botPlea,
  evidenceOf,
  exhibitsOf,
  type SignedEvidence,
  TRIAL_V1_EXHIBIT_RULES,
} from '../rules/exhibits.ts';
import { isTyped } from '../rules/lines.ts';
import { accusersOf } from '../rules/scoring.ts';
import { closedOutIn } from './closes.ts';
import { type LineIntent, type Move, movesOfType } from './moves.ts';
import type { Trial, TrialCase } from './trial.ts';

export interface TrialLine extends ShownLine {
  /** What applauds it. Null unless the viewer may do so now. */
  applaud: LineIntent | null;
  /** What strikes it out. Null for a ready line, and unless the viewer is the closer. */
  strike: LineIntent | null;
  isApplauded: boolean;
}

/** Stands in for the typed words of someone whom the viewer blocks. */
const BLOCKED_LINE = { key: 'blockedLine' };

/** A case's exhibits, and then the plea. Nobody waits for applause, so each viewer learns the best once theirs is given. */
export function linesOf(
  trial: Trial,
  index: number,
  viewer: number,
  blocked: readonly number[] = [],
): TrialLine[] {
  const lines = readLines(trial, index);
  const mayApplaud = mayApplaudIn(trial, lines, viewer);
  const best = mayApplaud ? [] : mostApplauded(lines, applauseOf);
  return lines.map((each) => ({
    ...lineFor(trial, each, viewer, blocked, best.includes(each)),
    applaud: mayApplaud && !applauseRefusal(each, String(viewer)) ? intentOf('applaudLine', each) : null,
  }));
}

/** A case's evidence that was never read in court. Nobody applauds it, so it is never signed. */
export function unreadLinesOf(
  trial: Trial,
  index: number,
  viewer: number,
  blocked: readonly number[],
): TrialLine[] {
  return unreadLines(trial, index).map((each) => lineFor(trial, each, viewer, blocked, false));
}

function lineFor(
  { closer }: Trial,
  each: ReadLine,
  viewer: number,
  blocked: readonly number[],
  isKnownBest: boolean,
): TrialLine {
  return {
    ...showLine(each, isKnownBest),
    line: isTyped(each.line) && blocked.includes(Number(each.author)) ? BLOCKED_LINE : each.line,
    isApplauded: each.applauders.includes(String(viewer)),
    applaud: null,
    strike: viewer === closer && canStrike(each) ? intentOf('strikeLine', each) : null,
  };
}

function intentOf(type: LineIntent['type'], { round, id }: ReadLine): LineIntent {
  return { type, case: round - 1, line: id };
}

/** The move that applauds a line or strikes it out. Null if this member may not. */
export function lineMove(
  trial: Trial,
  member: number,
  { type, case: index, line: id }: LineIntent,
): Move | null {
  const lines = readLines(trial, index);
  const meant = [...lines, ...(type === 'strikeLine' ? unreadLines(trial, index) : [])].find(
    (each) => each.id === id,
  );
  if (!meant) return null;
  if (type === 'strikeLine')
    return member === trial.closer && canStrike(meant)
      ? { type: 'strike', case: index, text: meant.line.text }
      : null;
  const mayApplaud = mayApplaudIn(trial, lines, member) && !applauseRefusal(meant, String(member));
  return mayApplaud ? { type: 'applause', case: index, author: meant.author, kind: meant.kind } : null;
}

function mayApplaudIn({ phase, log }: Trial, lines: readonly ReadLine[], member: number): boolean {
  return phase === 'finished' && !log.left[member] && hasApplauseToGive(lines, String(member));
}

function readLines(trial: Trial, index: number): ReadLine[] {
  const tried = trial.cases[index];
  if (!tried?.before.caseVoting) return [];
  const struck = struckTexts(trial, index);
  const lines = [
    ...exhibitsIn(tried).map((each) => ({ ...each, kind: 'evidence' as const })),
    ...pleaIn(tried).map((each) => ({ ...each, kind: 'plea' as const })),
  ]
    .map((each, place): ReadLine => ({ ...each, id: `${index} ${place}`, round: index + 1, applauders: [] }))
    .map((each) => withStrikes(each, struck));
  if (trial.phase !== 'finished') return lines;
  return trial.log.moves.reduce((before, sent, member) => {
    // Applause can reveal an author, so a member's first is final.
    const chosen = movesOfType(sent, 'applause')
      .filter((applause) => applause.case === index)
      .flatMap(({ author, kind }) => lines.filter((each) => each.author === author && each.kind === kind))
      .find((each) => !applauseRefusal(each, String(member)));
    return chosen ? withApplause(before, String(member), chosen) : before;
  }, lines);
}

/** Empty until the trial is over. Only lines whose writers were told of this are among them. */
function unreadLines(trial: Trial, index: number): ReadLine[] {
  const tried = trial.cases[index];
  if (!tried || trial.phase !== 'finished') return [];
  const struck = struckTexts(trial);
  const wordsOf = ({ about, line }: SignedEvidence): string => JSON.stringify([about, line]);
  return (
    tried.answers
      .flatMap((answer) => (answer.type === 'vote' && answer.showsUnread ? evidenceOf(answer) : []))
      .filter(({ about }) => about !== tried.room.currentRound?.initialAccused)
      // The order must owe nothing to who wrote them.
      .sort((a, b) => (wordsOf(a) < wordsOf(b) ? -1 : 1))
      .map((each, place): ReadLine => {
        return {
          ...each,
          kind: 'evidence',
          id: `${index} unread ${place}`,
          round: index + 1,
          applauders: [],
        };
      })
      .map((each) => withStrikes(each, struck))
  );
}

function withStrikes(each: ReadLine, struck: readonly string[]): ReadLine {
  return canStrike(each) && struck.includes(each.line.text) ? struckOut(each) : each;
}

/** What the closer has struck out in one case or in any, and whoever held that office before them. */
export function struckTexts({ log, closer, closes }: Trial, index?: number): string[] {
  const closedOut = closedOutIn('defenseVoting', closes);
  return log.moves
    .filter((_, member) => member <= (closer ?? member) && !closedOut.includes(member))
    .flatMap((sent) => movesOfType(sent, 'strike'))
    .flatMap((strike) => (strike.case === (index ?? strike.case) ? strike.text : []));
}

function exhibitsIn({ answers, room, category, seed }: TrialCase): SignedEvidence[] {
  const random = createRandom(seed, 'evidence');
  const accused = room.currentRound?.initialAccused ?? '';
  const hearing = {
    accused,
    evidence: answers.flatMap((answer) => (answer.type === 'vote' ? evidenceOf(answer) : [])),
    bots: accusersOf(accused, room.currentRound?.votes ?? []).filter(botOf),
    category,
    timesBefore: 0,
    readyOrder: random,
    exhibitOrder: random,
  };
  return exhibitsOf(hearing, TRIAL_V1_EXHIBIT_RULES);
}

function pleaIn({ answers, room, before, seed }: TrialCase): SignedEvidence[] {
  const author = room.currentRound?.initialAccused;
  if (!author || !before.defense) return [];
  const bot = botOf(author);
  const line = bot
    ? botPlea(bot, 0, createRandom(seed, 'plea'))
    : answers.find((answer) => answer.type === 'defend')?.plea;
  return line ? [{ author, about: author, line }] : [];
}
