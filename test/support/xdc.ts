import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

/** An .xdc of these files. The same files give the same bytes. */
export function xdc(files: Record<string, string | Buffer>, options: object = {}): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, { mtime: new Date(2020, 0), ...options });
  zip.end();
  return buffer(zip.outputStream);
}
