/** Windows-1252 from 0x80 to 0x9F, where it departs from Latin-1. Node 20's `TextDecoder` lacks them. */
const WINDOWS_1252 = '€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ';

/** The text of a file with every line ending as `\n`, or null when it is not text, such as a workbook. */
export function decode(bytes: Uint8Array): string | null {
  const wide = utf16Order(bytes);
  const text = wide ? strictly(wide, bytes) : (strictly('utf-8', bytes) ?? lineByLine(bytes));
  if (text === null || text.includes('\0')) return null;
  return text.replace(/\r{0,2}\n|\r/g, '\n');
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
function lineByLine(bytes: Uint8Array): string {
  const latin1 = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  const utf8 = new TextDecoder();
  return latin1.replace(/[^\r\n]+/g, (line, start: number) => {
    const text = utf8.decode(bytes.subarray(start, start + line.length));
    if (!text.includes('\ufffd')) return text;
    return line.replace(/[\x80-\x9f]/g, (letter) => WINDOWS_1252.charAt(letter.charCodeAt(0) - 0x80));
  });
}
