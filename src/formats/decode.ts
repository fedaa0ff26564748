import { InputError } from '../base/errors.ts';
import { checkLimit, LIMITS } from '../base/limits.ts';
import { inflate, isGzip } from '../base/platform.ts';

/** Turns bytes into text, piece by piece. A byte order mark is dropped. */
export function textDecoder(name: string, encoding = 'utf-8'): (bytes?: Uint8Array) => string {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(`"${encoding}" is not an encoding. Try windows-1252, utf-16le or gb18030.`);
  }
  return (bytes) => {
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new InputError(
        `${name} is not ${decoder.encoding.toUpperCase()} text. If it is text, give its encoding, such as windows-1252, utf-16le or gb18030.`,
      );
    }
    if (text.includes('\0'))
      throw new InputError(
        `${name} is a binary file, not ${decoder.encoding.toUpperCase()} text. If it is UTF-16, give that encoding.`,
      );
    return text;
  };
}

/** The text of a whole file, which may be gzipped. */
export async function decodeFile(
  name: string,
  bytes: Uint8Array<ArrayBuffer>,
  encoding?: string,
  limit: number = LIMITS.fileBytes,
): Promise<string> {
  checkLimit(bytes.length, limit, name, 'bytes');
  const decode = textDecoder(name, encoding);
  const plain = !isGzip(bytes)
    ? bytes
    : await inflate(bytes, limit).catch((error: Error) =>
        Promise.reject(new InputError(`${name} is gzipped. ${error.message}`)),
      );
  return decode(plain) + decode();
}

/** The text of a file that the user chose. One past the limit is refused before it is read. */
export async function readFileText(file: File, encoding?: string, limit: number = LIMITS.fileBytes): Promise<string> {
  checkLimit(file.size, limit, file.name, 'bytes');
  return decodeFile(file.name, new Uint8Array(await file.arrayBuffer()), encoding, limit);
}
