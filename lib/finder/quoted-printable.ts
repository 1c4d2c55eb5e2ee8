// Finds the quoted-printable escapes in text that was copied from the source of a mail. `?id=3D7` and `ip=20.1.2.3` also
// occur in ordinary text, so nothing is decoded without evidence.
import { SPACE, codeAt, matchesAt } from './characters';
import { applyReplacements, type Replacement } from './edits';

const DIGIT_THREE = 0x33;
/** A line and the lines that continue it after a soft break. */
const LINE = /(?:[^\n]*=\r?\n)*[^\n]*/y;
const ESCAPE = /=\r?\n|(?:=[89A-F][\dA-F](?:=\r?\n)?)+|=[0-7][\dA-F]/g;
const PLAIN_EQUALS_SIGN = /=(?![\dA-F]{2}|\r?\n|\r?$)/;
/** Matches at an equals sign that only quoted-printable text has. */
const EVIDENCE = new RegExp(
  [
    // An HTML attribute.
    `=3D["']`,
    // A soft break beside an escape, or at the end of a full line that is not base64.
    '=\\r?\\n(?:[^\\n]{0,76}=3D|(?<==3D[^\\n]{0,76}\\n))',
    '=(?=\\r?\\n)(?<=(?:^|\\n)(?=[^\\n]{0,75}[^\\w+/=\\r\\n])[^\\n]{71,74}[^=\\n]=)',
    // A soft break inside a URL, a dotted name or a hash. A next line such as `key=value` shows an empty setting instead.
    '=(?=\\r?\\n[\\w./])(?<=(?:://[\\w./%-]{0,76}|\\w\\.[\\w.-]{0,76}|[\\da-f]{8})=)\\r?\\n(?![\\w.-]{1,76}(?:=(?!3D|\\r?\\n)|:/))',
  ].join('|'),
  'y',
);
/** Enough for a line once another line has shown that the text is quoted-printable. */
const WEAK_EVIDENCE = /=3D|=20\r?$|=\r?\n|=[C-F][\dA-F]=[89AB]/;

function hasEvidence(text: string): boolean {
  for (let at = text.indexOf('='); at >= 0; at = text.indexOf('=', at + 1)) {
    const next = codeAt(text, at + 1);
    if ((next === DIGIT_THREE || next < SPACE) && matchesAt(EVIDENCE, text, at)) return true;
  }
  return false;
}

function decodeEscape(escape: string): string {
  try {
    return decodeURIComponent(escape.replace(/=\r?\n/g, '').replaceAll('=', '%'));
  } catch {
    // A character in an older encoding. Without the mail's charset, it can only be treated as a separator.
    return '\ufffd';
  }
}

export function quotedPrintableEscapes(text: string): Replacement[] {
  if (!hasEvidence(text)) return [];
  const replacements: Replacement[] = [];
  for (let start = 0; start < text.length; start = LINE.lastIndex + 1) {
    LINE.lastIndex = start;
    const [line] = LINE.exec(text)!;
    if (!WEAK_EVIDENCE.test(line)) continue;
    // In real quoted-printable text, every equals sign starts an escape.
    const isWhollyEncoded = !PLAIN_EQUALS_SIGN.test(line);
    if (!hasEvidence(line) && (!isWhollyEncoded || /^[\w+/]+=\r?\n/.test(line))) continue;
    for (const { 0: escape, index } of line.matchAll(ESCAPE)) {
      if (!isWhollyEncoded && escape !== '=3D' && !escape.endsWith('\n')) continue;
      replacements.push([start + index, start + index + escape.length, decodeEscape(escape)]);
    }
  }
  return replacements;
}

/** Decodes the text if it is quoted-printable. */
export const withoutQuotedPrintable = (text: string): string =>
  applyReplacements(text, quotedPrintableEscapes(text)).text;
