import { csvFormatRows, dsvFormat } from 'd3-dsv';
import { COLUMNS, columnNamed, namedTwice, type Row, type Sheet, unknownNames } from './columns.ts';
import type { Finding } from './findings.ts';
import type { Entry } from './pack.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH_ROWS = 100;
/** Room for every empty column of a spreadsheet. */
const MAX_HEADER_LENGTH = 20_000;

// A spreadsheet set to semicolons starts a new cell at each one, even inside our quotes.
const FORMULA_START = /(^|;)(?=['" ]*[=+\-@＝＋－＠])/g;
const DEFUSED_START = /(^|;)'(?=['" ]*[=+\-@＝＋－＠])/g;

/** CSV that Excel opens as UTF-8, in which no cell is a formula, and that `parseTable` reads back the same. */
export function makeTable(entries: readonly Entry[]): string {
  const data = entries.map((entry) => COLUMNS.map((column) => entry[column].replace(FORMULA_START, "$1'")));
  const lines = [['case', 'title', 'mode', 'category'], ...data].map((row) => `${csvFormatRows([row])}\r\n`);
  return `\ufeff${lines.join('')}`;
}

/** Null when no row is a header. The delimiter is whichever one makes a header, so a `sep=` line is only a hint. */
export function parseTable(text: string): Sheet | null {
  const hinted = /^"?sep=([^\w\n"])/i.exec(text)?.slice(1) ?? [];
  const lines = text.split('\n', HEADER_SEARCH_ROWS);
  let start = 0;
  for (const [index, line] of lines.entries()) {
    const delimiter = [...hinted, ...DELIMITERS].find((mark) => isHeader(line, mark));
    if (delimiter) return readSheet(text.slice(start), delimiter, index + 1);
    start += line.length + 1;
  }
  return null;
}

function isHeader(line: string, delimiter: string): boolean {
  if (line.length > MAX_HEADER_LENGTH) return false;
  const columns = split(line, delimiter).data[0]?.map(columnNamed) ?? [];
  return columns.includes('text') && columns.includes('title');
}

/** The rows before the first stray quote, after which there is no telling where rows begin. */
function split(text: string, delimiter: string): { data: string[][]; hasStrayQuote: boolean } {
  const mark = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const quoted = '"[^"]*(?:""[^"]*)*"';
  // People type a space after the delimiter, and a quote counts as one only at a cell's very start.
  const tidy = text.replace(new RegExp(`(^|${mark}) *(${quoted}) *(?=${mark}|$)`, 'gm'), '$1$2');

  const soundCell = new RegExp(`(?:${quoted}|(?!")[^\\n${mark}]*)(?:${mark}|(\\n|$))`, 'y');
  let soundLength = 0;
  for (let cell = soundCell.exec(tidy); cell && soundLength < tidy.length; cell = soundCell.exec(tidy)) {
    if (cell[1] !== undefined) soundLength = soundCell.lastIndex;
  }
  const hasStrayQuote = soundLength < tidy.length;
  // Some programs never quote tab-separated cells, and then a quotation mark is just a character.
  if (hasStrayQuote && delimiter === '\t') {
    return { data: text.split('\n').map((line) => line.split('\t')), hasStrayQuote: false };
  }
  return { data: dsvFormat(delimiter).parseRows(tidy.slice(0, soundLength)), hasStrayQuote };
}

function readSheet(text: string, delimiter: string, headerRow: number): Sheet {
  const { data, hasStrayQuote } = split(text, delimiter);
  const header = data[0] ?? [];
  const headerLine = header.join();
  const columns = header.map(columnNamed);
  const places = COLUMNS.map((column) => [column, columns.indexOf(column)] as const);

  function* rows(): Generator<Row | Finding> {
    const twice = namedTwice(header);
    if (twice) return yield { cause: 'columnTwice', row: headerRow, value: twice };
    for (const [index, cells] of data.entries()) {
      const row = headerRow + index;
      if (cells.every((cell) => !cell.trim()) || cells.join() === headerLine) continue;
      const extra = cells.slice(header.length).find((cell) => cell.trim());
      const named = places.map(([column, at]) => [column, cells[at]?.replace(DEFUSED_START, '$1')]);
      yield extra ? { cause: 'extraCell', row, value: extra.trim() } : { row, ...Object.fromEntries(named) };
    }
    if (hasStrayQuote) yield { cause: 'quote', row: headerRow + data.length };
  }
  return { rows: rows(), ignored: unknownNames(header) };
}
