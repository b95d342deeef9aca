import * as v from 'valibot';
import { columnNamed, namedTwice, type Row, type Sheet, unknownNames } from './columns.ts';
import type { Finding } from './findings.ts';

const Cell = v.nullable(v.union([v.string(), v.number()]), '');

/** Reads a JSON array of cases, whose keys are named as a table's columns are. */
export function parseList(text: string): Sheet | Finding {
  let list: unknown;
  try {
    list = JSON.parse(forgive(text));
  } catch (error) {
    return { cause: 'badJson', row: lineOf(error as SyntaxError, text) };
  }
  if (!Array.isArray(list)) return { cause: 'notList' };
  const names = new Set(list.flatMap((item) => (isObject(item) ? Object.keys(item) : [])));
  return { rows: rowsOf(list), ignored: unknownNames([...names]) };
}

/** Blanks the comments and trailing commas that people type, leaving every position where it was. */
function forgive(text: string): string {
  const blank = (found: string): string => (found.startsWith('"') ? found : found.replace(/./g, ' '));
  return text
    .replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, blank)
    .replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|,(?=\s*[\]}])/g, blank);
}

function* rowsOf(list: unknown[]): Generator<Row | Finding> {
  for (const [index, item] of list.entries()) {
    yield isObject(item) ? readItem(item, index + 1) : { cause: 'notList', row: index + 1 };
  }
}

function readItem(item: object, row: number): Row | Finding {
  const twice = namedTwice(Object.keys(item));
  if (twice) return { cause: 'columnTwice', row, value: twice };
  const cells: Row = { row };
  for (const [name, value] of Object.entries(item)) {
    const column = columnNamed(name);
    if (!column) continue;
    const cell = v.safeParse(Cell, value);
    if (!cell.success) return { cause: 'notWords', row, value: name };
    cells[column] = String(cell.output);
  }
  return cells;
}

function isObject(item: unknown): item is object {
  return typeof item === 'object' && item !== null && !Array.isArray(item);
}

/** Engines name a position, a line, or neither. */
function lineOf({ message }: SyntaxError, text: string): number | undefined {
  const [, unit, number] = / at (position|line) (\d+)/.exec(message) ?? [];
  if (!unit) return undefined;
  return unit === 'line' ? Number(number) : text.slice(0, Number(number)).split('\n').length;
}
