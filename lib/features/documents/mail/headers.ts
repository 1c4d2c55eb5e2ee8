// What the headers of a mail say of where it came from.
import { addressParser, decodeWords } from 'postal-mime';
import { findIndicators, readIndicators, type Indicator } from '@/lib/finder';
import { isAddress } from '@/lib/intel/indicator';
import type { Mail } from './mail';
import type { Checks, Hop, MailSummary } from './summary';

const MOST_HOPS = 30;
const MOST_ADDRESSES = 5;
const LONGEST_TEXT = 300;
const SENDER_HEADERS: Record<string, string | undefined> = {
  from: 'From',
  'reply-to': 'Reply-To',
  'return-path': 'Return-Path',
  sender: 'Sender',
};

type Header = Mail['headers'][number];

const short = (text: string): string => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

const addressesIn = (text: string): Indicator[] =>
  findIndicators(text.replace(/IPv6:/gi, ' '))
    .filter(isAddress)
    .map(({ type, value }) => ({ type, value }));

const senderPart = (received: string): string => (/^from\s/i.test(received) ? received.split(/\sby\s|;/i, 1)[0]! : '');

/** The indicators in the headers, each with the name of its header. Recipients and receiving servers are left out. */
export function sendersIn({ key, value }: Header): [Indicator, string][] {
  const named = (name: string, indicators: Indicator[]) => indicators.map((each): [Indicator, string] => [each, name]);
  if (key === 'x-originating-ip') return named('X-Originating-IP', addressesIn(value));
  if (key === 'received') return named('Received', addressesIn(senderPart(value)));
  const name = SENDER_HEADERS[key];
  if (!name) return [];
  const domains = addressParser(value, { flatten: true }).flatMap(({ address = '' }) =>
    address.includes('@') ? readIndicators(address.slice(address.lastIndexOf('@') + 1)) : [],
  );
  return named(name, domains);
}

/** The sender chooses its own greeting, which can look like an address. The server writes the real address after it. */
function hopOf(received: string): Hop {
  const from = senderPart(received).replace(/\b(?:helo|ehlo)[= ]\S+?(?=[\s)])/gi, '');
  const address = addressesIn(from).at(-1);
  const [, name] = /\(([\w.-]+?)\.? \[/.exec(from) ?? [];
  const [, by] = /(?:^|\s)by\s+([\w.-]{1,253})/i.exec(received) ?? [];
  return { address, name: name && short(name.toLowerCase()), by: by?.toLowerCase() };
}

/** Reads only the topmost result, because any header below it can come from the sender. */
function checksOf(headers: Header[], hops: Hop[]): Checks | undefined {
  const at = headers.findIndex(({ key }) => key === 'authentication-results');
  if (at < 0) return undefined;
  // Comments and quoted text repeat what the sender wrote, and could hold a false result.
  let value = headers[at]!.value.slice(0, 10_000).replace(/\\./g, '');
  for (let depth = 0; depth < 5; depth++) value = value.replace(/"[^"]*"|\([^()]*\)/g, ' ');
  const clauses = value.split(';').map((clause) => clause.trim().toLowerCase());
  const resultOf = (method: string) => {
    const results = clauses.flatMap((clause) => new RegExp(`^${method}\\s*=\\s*([a-z]{1,20})`).exec(clause)?.[1] ?? []);
    return [...new Set(results)].slice(0, 3).join(', ') || undefined;
  };
  const hopsAbove = headers.slice(0, at).filter(({ key }) => key === 'received').length;
  // Microsoft 365 leaves its name out. The header then belongs to the server that took the mail in below it.
  const server = /^([\w.-]{1,253})(?:\s+\d+)?$/.exec(clauses[0]!)?.[1] ?? (hops[hopsAbove] ?? hops.at(-1))?.by;
  return { server, hopsAbove, spf: resultOf('spf'), dkim: resultOf('dkim'), dmarc: resultOf('dmarc') };
}

export function summaryOfHeaders({
  headers,
  subject,
}: Mail): Pick<MailSummary, 'subject' | 'from' | 'replyTo' | 'hops' | 'checks'> {
  const mailboxes = (wanted: string) =>
    headers
      .filter(({ key }) => key === wanted)
      .flatMap(({ value }) => addressParser(value, { flatten: true }))
      .slice(0, MOST_ADDRESSES)
      .map(({ name, address = '' }) => ({ name: short(decodeWords(name)), address: address.slice(-LONGEST_TEXT) }));
  const hops = headers
    .filter(({ key }) => key === 'received')
    .slice(0, MOST_HOPS)
    .map(({ value }) => hopOf(value));
  return {
    subject: short(subject),
    from: mailboxes('from'),
    replyTo: mailboxes('reply-to'),
    hops,
    checks: checksOf(headers, hops),
  };
}
