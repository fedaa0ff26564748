import { createReadStream, existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkLimit, LIMITS } from '../base/limits.ts';
import { decodeFile, textDecoder } from '../formats/decode.ts';
import type { LanguageDefinition } from '../languages/definition.ts';
import { definePack } from '../languages/pack.ts';
import { LANGUAGE_CODES } from '../languages/registry.ts';
import { UsageError } from './output.ts';

const isStandardInput = (file?: string): file is undefined | '-' => file === undefined || file === '-';
export const nameOf = (file?: string): string => (isStandardInput(file) ? 'The input' : file);

/** The size in bytes, or 0 if it is not known beforehand. */
export function sizeOf(file?: string): number {
  if (isStandardInput(file)) return 0;
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory())
    throw new UsageError(`${file} ${stats ? 'is a folder, not a file' : 'does not exist'}.`);
  return stats.size;
}

async function* chunksOf(file?: string): AsyncGenerator<Buffer> {
  sizeOf(file);
  try {
    yield* isStandardInput(file) ? process.stdin : createReadStream(file);
  } catch (error) {
    throw new UsageError(`${nameOf(file)} cannot be read: ${(error as Error).message}`);
  }
}

export async function readBytes(
  file: string | undefined,
  limit: number = LIMITS.fileBytes,
): Promise<Uint8Array<ArrayBuffer>> {
  checkLimit(sizeOf(file), limit, nameOf(file), 'bytes');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(file)) {
    checkLimit((size += chunk.length), limit, nameOf(file), 'or more bytes');
    chunks.push(chunk);
  }
  return new Uint8Array(Buffer.concat(chunks));
}

export async function readText(file: string | undefined, encoding?: string, limit?: number): Promise<string> {
  return decodeFile(nameOf(file), await readBytes(file, limit), encoding, limit);
}

/** The input's lines with their endings, in the groups in which they arrive, and how many bytes have been read. */
export async function* lineGroups(
  file: string | undefined,
  encoding?: string,
): AsyncGenerator<{ lines: string[]; bytes: number }> {
  const decode = textDecoder(nameOf(file), encoding);
  let [rest, bytes] = ['', 0];
  for await (const chunk of chunksOf(file)) {
    bytes += chunk.length;
    const text = decode(chunk);
    // A carriage return at the very end may be half of a CRLF.
    const cut = Math.max(text.lastIndexOf('\n'), text.slice(0, -1).lastIndexOf('\r')) + 1;
    if (cut > 0) yield { lines: (rest + text.slice(0, cut)).match(/[^\r\n]*(?:\r\n|\r|\n)/g) as string[], bytes };
    rest = cut > 0 ? text.slice(cut) : rest + text;
    checkLimit(rest.length, LIMITS.documentChars, 'A line', 'or more characters');
  }
  rest += decode();
  if (rest) yield { lines: rest.match(/[^\r]*\r|[^\r]+/g) as string[], bytes };
}

const packs = new Map<string, LanguageDefinition>();

/** `--lang` names a shipped pack, or a folder that holds one. */
export function languageOption(lang: string | undefined): string | LanguageDefinition | undefined {
  if (lang === undefined || lang === 'auto' || LANGUAGE_CODES.includes(lang)) return lang;
  if (!packs.has(lang)) {
    if (!existsSync(resolve(lang, 'syntax.bin')))
      throw new UsageError(
        `--lang is ${LANGUAGE_CODES.join(', ')}, or a folder with a syntax.bin in it, not "${lang}".`,
      );
    packs.set(
      lang,
      definePack(pathToFileURL(resolve(lang)), { name: lang, ownRules: existsSync(resolve(lang, 'default.rules')) }),
    );
  }
  return packs.get(lang);
}
