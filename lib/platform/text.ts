// The one place where the bytes of a file become text.
import { analyse } from 'chardet';

const SAMPLE_BYTES = 16_384;
/**
 * The encodings that are accepted, most certain first, and the confidence that each needs. A list of indicators has few
 * words to guess from, and a wrong guess of a two-byte encoding would swallow the first letter of a value.
 */
const CONFIDENCE = {
  'UTF-16LE': 100,
  'UTF-16BE': 100,
  'UTF-8': 25,
  GB18030: 60,
  Big5: 60,
  Shift_JIS: 60,
  'EUC-JP': 60,
  'EUC-KR': 60,
  'windows-1251': 30,
};

/** A decoder for a text that starts with these bytes. `usual` is the encoding to use when they show no other. */
export function decoderFor(bytes: Uint8Array, usual: 'utf-8' | 'windows-1252'): TextDecoder {
  // ASCII says nothing of the encoding, so the sample starts just before the first other byte.
  const start = bytes.findIndex((byte) => byte > 0x7f);
  const guesses = start < 0 ? [] : analyse(bytes.subarray(Math.max(0, start - 1), start + SAMPLE_BYTES));
  const [encoding = usual] =
    Object.entries(CONFIDENCE).find(([name, least]) =>
      guesses.some((guess) => guess.name === name && guess.confidence >= least),
    ) ?? [];
  return new TextDecoder(encoding);
}

/**
 * UTF-16 without a byte order mark, which PowerShell's `>>` adds to any file, has a NUL beside each letter. Those are
 * dropped, with any mark before them. A NUL on its own separates values.
 */
export const withoutNuls = (text: string): string =>
  text.includes('\0') ? text.replace(/(?:ÿþ|þÿ)(?=.?\0)|\0(?=[^]\0)|(?<=\0[^])\0/g, '').replaceAll('\0', '\n') : text;

/** Without `stream`, Node 20 reads windows-1252 as Latin-1, which has no ellipsis and no curly quotes. */
export const textOf = (bytes: Uint8Array): string =>
  withoutNuls(decoderFor(bytes, 'windows-1252').decode(bytes, { stream: true }));

/** One character for each byte, to search a binary file with a regular expression. */
export const searchableBytes = (bytes: Uint8Array): string => new TextDecoder('latin1').decode(bytes);
