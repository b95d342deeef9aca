// A game as a blob. Anyone who knows a blob's hash can fetch it, so it is encrypted: a byte for the format's version,
// the file in AES-256-GCM, and the tag.
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { AppRefusal } from './archive.ts';

const VERSION = 1;
const CIPHER = 'aes-256-gcm';
const TAG_BYTES = 16;

/** How much larger a blob is than its game. */
export const BLOB_OVERHEAD: number = 1 + TAG_BYTES;

export function newKey(): string {
  return randomBytes(32).toString('base64url');
}

/** It comes of the file's hash, so one key and one game always give the same blob, and no two games share a nonce. */
function nonceOf(game: string): Buffer {
  return Buffer.from(game.slice(-24), 'hex');
}

export function encryptApp(game: string, file: Buffer, key: string): Buffer {
  const cipher = createCipheriv(CIPHER, Buffer.from(key, 'base64url'), nonceOf(game));
  return Buffer.concat([Buffer.of(VERSION), cipher.update(file), cipher.final(), cipher.getAuthTag()]);
}

/** Throws an `AppRefusal` if the blob was not made with this key for this game. */
export function decryptApp(game: string, blob: Buffer, key: string): Buffer {
  try {
    if (blob[0] !== VERSION) throw new Error('Another format');
    const decipher = createDecipheriv(CIPHER, Buffer.from(key, 'base64url'), nonceOf(game), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(blob.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(blob.subarray(1, -TAG_BYTES)), decipher.final()]);
  } catch {
    throw new AppRefusal('appNotNamed');
  }
}
