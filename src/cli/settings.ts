import { LIMITS } from '../base/limits.ts';
import { checkOptions, type CompressOptions } from '../compress/options.ts';
import { textDecoder } from '../formats/decode.ts';
import { readModel } from '../formats/model-file.ts';
import { LANGUAGE_CODES, loadLanguage } from '../languages/registry.ts';
import { grammarOf } from '../languages/trees.ts';
import { type ModelName, WEIGHT_KINDS } from '../models/model.ts';
import { languageOption, readBytes, readText } from './input.ts';
import { asUsage, UsageError } from './output.ts';

export interface CommonFlags {
  lang?: string;
  encoding?: string;
  rules?: string;
  parser?: 'statistical' | 'grammar';
  workers?: number;
}

/** Checks what every command shares, so that a wrong call fails before any input is read. Returns the rule file's text. */
export async function checkCall(flags: CommonFlags, options: CompressOptions = {}): Promise<string | undefined> {
  await asUsage(() => (checkOptions(options), textDecoder('', flags.encoding)));
  const lang = languageOption(flags.lang);
  if (flags.rules === undefined) return undefined;
  const rules = await asUsage(() => readText(flags.rules, undefined, 4 * LIMITS.ruleChars));
  // Categories differ by language, so until the language is known the rules need only suit one.
  let firstError: unknown;
  for (const candidate of lang && lang !== 'auto' ? [lang] : LANGUAGE_CODES) {
    const language = await loadLanguage(candidate);
    try {
      await asUsage(
        () => (flags.parser === 'grammar' ? grammarOf(language.rules(rules)) : language.rules(rules)),
        `${flags.rules}: `,
      );
      return rules;
    } catch (error) {
      firstError ??= error;
    }
  }
  throw firstError;
}

export async function readWeights(
  file: string | undefined,
  model: ModelName = 'learned',
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  if (file === undefined) return undefined;
  const kind = WEIGHT_KINDS[model];
  if (!kind) throw new UsageError(`The ${model} model has no weights.`);
  const bytes = await asUsage(() => readBytes(file));
  await asUsage(() => readModel(kind, bytes), `${file}, for --model ${model}: `);
  return bytes;
}
