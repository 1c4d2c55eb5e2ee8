// Reads lists with one entry a line: plain values and ranges, hosts and adblock files, Spamhaus DROP and Tor's exits.
import { HOUR_MS, MINUTE_MS } from '@/lib/intel/durations';
import { entriesOf, valuesOf, type Entry, type Reading, type Skipped } from './entries';

const COMMENT = /^(?:[#;!]|```|\/\/|\[Adblock)/i;
/** A `#` or `;` inside a URL is part of it. */
const TRAILING_COMMENT = /\s+(?:[#;]|\/\/).*|^([^\s/#;]+(?:\/\d+)?)[#;][^#].*/;
const SINKHOLE = /^(?:0\.0\.0\.0|0|127\.0\.0\.1|255\.255\.255\.255|::1?|f[ef]\w\w::\w*(?:%\w+)?)$/i;
const LOCAL_NAME = /^(?:localhost(?:\..*)?|local|broadcasthost|ip6-.*|0\.0\.0\.0)$/i;
/** A rule that blocks a whole host or URL. An option other than these limits it to some requests. */
const BLOCK_RULE = /^\|\|([^\s^*$|]+)\^?\|?(?:\$(?:(?:all|important|doc(?:ument)?|third-party|3p),?)+)?$/;
const OTHER_RULE = /^(?:@@|\||\/.*\/$)|#[@?$]?#/;

export const isComment = (line: string): boolean => COMMENT.test(line);

export function* linesOf(text: string): Generator<string> {
  for (const [line] of text.matchAll(/[^\r\n]+/g)) if (line.trim()) yield line.trim();
}

function entriesIn(line: string): (Entry | Skipped)[] {
  const [, blocked] = BLOCK_RULE.exec(line) ?? [];
  if (blocked)
    return blocked.includes('/')
      ? ['http', 'https'].flatMap((scheme) => entriesOf(`${scheme}://${blocked}`))
      : entriesOf(blocked);
  if (OTHER_RULE.test(line)) return ['patterns'];
  const text = line.replace(TRAILING_COMMENT, '$1').replace(/^([\d.]+)\s*-\s*(?=[\d.]+$)/, '$1-');
  const [first = '', ...rest] = text.split(/\s+/);
  if (SINKHOLE.test(first)) return rest.filter((name) => !LOCAL_NAME.test(name)).flatMap((name) => entriesOf(name));
  // An address and its netmask, or a value with a count or a remark after it.
  const isMasked = /^255\.[\d.]+$/.test(rest[0] ?? '');
  return entriesOf(isMasked ? `${first}/${rest[0]}` : first.replace(/,$/, ''));
}

function* plainEntries(text: string): Reading['entries'] {
  for (const line of linesOf(text)) if (!isComment(line)) yield* entriesIn(line);
}

function* dropEntries(text: string): Reading['entries'] {
  for (const line of linesOf(text)) {
    const [value, title] = line.split(';').map((part) => part.trim());
    if (!isComment(line)) yield* entriesOf(value, { title });
  }
}

export const SPAMHAUS_DROP = { title: 'Spamhaus DROP', carries: 'malicious', leastWaitMs: HOUR_MS } as const;

export function readLines(text: string): Reading {
  const head = text.slice(0, 4000);
  if (/^ExitAddress /m.test(head)) {
    const exits = [...text.matchAll(/^ExitAddress (\S+)/gm)].flatMap(([, address]) => entriesOf(address));
    return { title: 'Tor exit', carries: 'context', entries: exits };
  }
  if (/^\S+\/\d+\s*;\s*SBL\d/m.test(head)) return { ...SPAMHAUS_DROP, entries: dropEntries(text) };
  const entries = plainEntries(text);
  if (/^#.*Feodo Tracker/im.test(head))
    return { title: 'Feodo Tracker', carries: 'malicious', leastWaitMs: 5 * MINUTE_MS, entries };
  const [, title] = /^[#!]\s*Title:\s*(.{1,80}?)\s*$/im.exec(head) ?? [];
  const [, count, unit] = /^[#!]\s*Expires:\s*(\d+)\s*(h|d)/im.exec(head) ?? [];
  const usualWaitMs = count ? Number(count) * (unit?.toLowerCase() === 'h' ? 1 : 24) * HOUR_MS : undefined;
  return { title, usualWaitMs, entries };
}

/** Whether the line is one entry, and so no row of a table. A URL may hold commas and semicolons. */
export const isOneEntry = (line: string): boolean =>
  !/^"|\t/.test(line) &&
  (/^\||\s[#;]|^\S+\s+[^\s,;|]+$/.test(line) || (valuesOf(line).length > 0 && !/[,;|].*[,;|]/.test(line)));
