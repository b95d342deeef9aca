import type { Finding } from './findings.ts';

/** Windows-1252 from 0x80 to 0x9F, where it departs from Latin-1. Node 20's `TextDecoder` lacks them. */
const WINDOWS_1252 = '€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ';

/** A byte above ASCII, but for the punctuation that Western text puts in a row. */
const HIGH = /[^\0-\x7f\x80\x84\x85\x91-\x97\xa0\xa1\xa3\xab\xb7\xbb\xbf]/.source;
/** What Western text never has, once repeated letters are taken as one. */
const NOT_WESTERN = [
  // Bytes that Windows-1252 leaves unused.
  /[\x81\x8d\x8f\x90\x9d]/,
  // Another script: a word of accented letters alone, or a long run of them.
  new RegExp(`(?<![a-zA-Z])${HIGH}{3}(?![a-zA-Z])|${HIGH}{4}`),
  // Another Latin alphabet: a sign or a capital inside a word, as in the Polish “ma³y” or an old Mac's “quiŽn”.
  /[a-z][\x82\x83\x86-\x8c\x8e\x9b\x9f\xa4\xa6\xa8\xac\xaf\xb1\xb3\xb6\xb8\xb9\xbc-\xbe][a-z]/,
];

/** Where the Central European and Turkish code pages have letters of their own. */
const REPLACED =
  /[\x9c\x9f\xa5\xaf\xb3\xb9\xbe\xc6\xc8\xca\xcc\xd0\xd8\xdd\xde\xe3\xe6\xe8\xea\xec\xf0\xf5\xf8\xfb\xfd\xfe]/;

export interface Decoded {
  /** With every line ending as `\n`. */
  text: string;
  notes: Finding[];
}

/** The text of a file, or why it has none: it may be a workbook, or in a code page that can only be guessed. */
export function decode(bytes: Uint8Array): Decoded | Finding {
  const wide = utf16Order(bytes);
  const text = strictly(wide ?? 'utf-8', bytes);
  if (text === null ? wide || bytes.includes(0) : text.includes('\0')) return { cause: 'notText' };
  const decoded = text === null ? lineByLine(bytes) : { text, notes: [] };
  return 'cause' in decoded ? decoded : { ...decoded, text: decoded.text.replace(/\r{0,2}\n|\r/g, '\n') };
}

function utf16Order(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // With no mark, the header's Latin letters give it away: every other byte of theirs is zero.
  const zero = bytes.findIndex((byte, at) => byte === 0 && bytes[at + 2] === 0 && bytes[at + 4] === 0);
  if (zero === -1) return undefined;
  return zero % 2 ? 'utf-16le' : 'utf-16be';
}

function strictly(encoding: string, bytes: Uint8Array): string | null {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** Windows-1252, except for lines that are valid UTF-8: a file pasted together from two may have both. */
function lineByLine(bytes: Uint8Array): Decoded | Finding {
  const latin1 = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  const utf8 = new TextDecoder();
  const legacy: string[] = [];
  const text = latin1.replace(/[^\r\n]+/g, (line, start: number) => {
    const read = utf8.decode(bytes.subarray(start, start + line.length));
    if (!read.includes('\ufffd')) return read;
    legacy.push(line);
    return asWindows1252(line);
  });
  const doubtful = legacy.join('\n');
  const unstretched = doubtful.replace(/([\x80-\xff])\1+/g, '$1');
  if (NOT_WESTERN.some((sign) => sign.test(unstretched))) return { cause: 'encoding' };
  // Turkish or Czech can pass for Western text. Only a reader can tell, so they are shown a word to judge by.
  const word = doubtful.split(/[^a-zA-Z\x80-\xff]/).find((part) => REPLACED.test(part));
  return { text, notes: word ? [{ cause: 'western', value: asWindows1252(word) }] : [] };
}

function asWindows1252(latin1: string): string {
  return latin1.replace(/[\x80-\x9f]/g, (letter) => WINDOWS_1252.charAt(letter.charCodeAt(0) - 0x80));
}
