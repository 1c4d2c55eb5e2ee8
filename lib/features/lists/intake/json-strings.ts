// Walks JSON without building it, so that NDJSON, comments, any depth and a missing end all read alike.
import { isTypeLabel, isValueLabel } from './role';

const DEEPEST_TRACKED = 64;
const ESCAPES: Record<string, string> = { b: ' ', f: ' ', n: '\n', r: '\n', t: '\t', '"': '"', '/': '/', '\\': '\\' };
// More than punctuation, numbers, `true`, `false` and `null`.
const NOT_JSON = /[^\s\d,:.[\]{}+\-aeflnrstu]|[a-z]\.|\d\.\d{1,3}\.\d|[\daef]{32}/;

/** An open object or array. An array's `key` is the one it stands under, and `type` is the object's own.
 * `hasFields` means that one of its keys so far is a plain word. */
export type Level = { key: string; type?: string; hasFields?: boolean };

export type JsonVisitor = {
  value: (text: string, levels: readonly Level[]) => void;
  key?: (text: string, level: Level) => void;
  /** Text outside strings that is not JSON. */
  other?: (text: string) => void;
};

const unescaped = (text: string): string =>
  text.includes('\\')
    ? text.replace(/\\(?:u([\da-fA-F]{4})|(.))/g, (whole, code?: string, sign?: string) =>
        code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES[sign!] ?? whole),
      )
    : text;

/** The closing quote, or the end of the line if there is none, so that one damaged line spoils no other. */
function stringEnd(text: string, from: number): number {
  let at = from;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 0x22 || code === 0x0a) break;
    if (code === 0x5c && text[at + 1] !== '\n') at++;
  }
  return Math.min(at, text.length);
}

/** An object can name its type after its value. This passes over one level of objects and arrays inside it. */
const LATER_TYPE =
  /(?:"(?:[^"\\\n]|\\.){0,500}"|[^"{}]|\{[^{}]{0,500}\}){0,300}?"(?:(?:ioc|indicator)[_ ]?)?type"\s*:\s*"([^"]{1,40})"/iy;

function typeAfter(text: string, at: number): string | undefined {
  LATER_TYPE.lastIndex = at;
  return LATER_TYPE.exec(text)?.[1];
}

export function walkJson(text: string, visit: JsonVisitor): void {
  const levels: Level[] = [{ key: '' }];
  const colon = /\s*:/y;
  let untracked = 0;
  for (let at = 0; at < text.length;) {
    const quote = text.indexOf('"', at);
    const between = text.slice(at, quote < 0 ? undefined : quote);
    for (let place = 0; place < between.length; place++) {
      const sign = between[place];
      if (sign === '{' || sign === '[') {
        if (levels.length < DEEPEST_TRACKED) levels.push({ key: levels.at(-1)!.key });
        else untracked++;
      } else if (sign === '}' || sign === ']') {
        if (untracked) untracked--;
        else if (levels.length > 1) levels.pop();
      }
    }
    if (between.length > 2 && NOT_JSON.test(between)) visit.other?.(between);
    if (quote < 0) return;

    const end = stringEnd(text, quote + 1);
    const content = unescaped(text.slice(quote + 1, end));
    const level = levels.at(-1)!;
    colon.lastIndex = at = end + 1;
    if (text[end] !== '"') {
      // What is left of `192.0.2.15` may be another address, so it is marked as a console would mark it.
      visit.value(`${content.replace(/\\(?:u[\da-f]{0,3})?$/i, '')}…`, levels);
    } else if (colon.test(text)) {
      level.key = content;
      level.hasFields ||= !/[.:]/.test(content) && content.length < 32;
      if (!level.type && (content === 'hashes' || isValueLabel(content))) level.type = typeAfter(text, at);
      visit.key?.(content, level);
    } else {
      if (level.key.length < 20 && isTypeLabel(level.key)) level.type = content;
      visit.value(content, levels);
    }
  }
}
