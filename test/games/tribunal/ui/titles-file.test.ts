import { expect, test } from 'vitest';
import {
  makeTitlesFile,
  mergeTitles,
  parseTitlesFile,
} from '../../../../src/games/tribunal/ui/titles/file.ts';

const title = {
  game: 'g',
  round: 1,
  alias: '__proto__',
  caseId: 'c',
  title: '<b>“Ñ”</b>',
  category: 'drama',
};
const file = makeTitlesFile([title]);

test('an exported file reads back the same', () => {
  expect(parseTitlesFile(file)).toEqual({ ok: true, titles: [title] });
});

test.each([
  ['an empty file', '', 'foreign'],
  ['a spreadsheet', 'case,title\na,b', 'foreign'],
  ['other JSON', '{"version":1,"titles":[]}', 'foreign'],
  ['a file cut short', file.slice(0, -9), 'damaged'],
  ['a title without its round', file.replace('"round":1,', ''), 'damaged'],
  ['an alias that no player could have', makeTitlesFile([{ ...title, alias: 'x'.repeat(21) }]), 'damaged'],
  ['a later version', '{"format":"tribunal-titles","version":2,"titles":{}}', 'newer'],
])('%s is refused, with its cause', (_, text, reason) => {
  expect(parseTitlesFile(text)).toEqual({ ok: false, reason });
});

test('merging counts each round of each game once', () => {
  const others = [
    { ...title, round: 2 },
    { ...title, game: 'h' },
  ];
  expect(mergeTitles([title], [{ ...title, alias: 'forged' }, ...others, ...others])).toEqual([
    title,
    ...others,
  ]);
});
