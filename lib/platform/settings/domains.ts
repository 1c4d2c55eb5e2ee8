// Reads the user's own domains.
import ipaddr from 'ipaddr.js';
import { parse } from 'tldts';
import { entryLines, type ListReading } from './pasted-list';

/** Single words that are commonly the last label of internal names. */
const PRIVATE_SUFFIXES = new Set(
  'corp home internal intra intranet lan local localdomain localhost private test'.split(' '),
);

/** Whether a domain is written as it is stored. */
export const isStoredDomain = (text: string): boolean =>
  /^[a-z\d_-]+(?:\.[a-z\d_-]+)*$/.test(text) && !/\.\d+$/.test(text);

function isPublicSuffix(host: string, allowPrivateDomains = false): boolean {
  const { publicSuffix, isIcann, isPrivate } = parse(`x.${host}`, { allowPrivateDomains, validateHostname: false });
  return Boolean(isIcann || isPrivate) && publicSuffix === host;
}

const isLoneWord = (host: string) => !host.includes('.') && !PRIVATE_SUFFIXES.has(host);

/** A stored domain as it has to be typed. A whole suffix is taken only with `*.`, since it is more often a slip. */
export const domainAsTyped = (domain: string): string =>
  isLoneWord(domain) || isPublicSuffix(domain) ? `*.${domain}` : domain;

/** The host of a name, a URL or an e-mail address. */
function hostIn(word: string): string | undefined {
  const plain = word.replace(/(?<=^|\/\/)\*?\.|^\*?@/, '');
  const url = /^[a-z][a-z\d+.-]*:\/\//i.test(plain) ? plain.replace(/^[^:]+/, 'https') : `https://${plain}`;
  return URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, '') : undefined;
}

/** Someone who enters the address of their web site means the whole domain. */
function withoutWww(host: string): string {
  const rest = host.replace(/^(?:www\.)+/, '');
  return rest.includes('.') && !isPublicSuffix(rest, true) ? rest : host;
}

function readWord(word: string, phrase: string): { value?: string; fault?: string } {
  const host = hostIn(word);
  const isAddress = host && /[.:]/.test(word) && ipaddr.isValid(host.replace(/^\[|\]$/g, ''));
  if (isAddress || ipaddr.IPv6.isValid(word.replace(/\/\d+$/, '')))
    return { fault: `“${word}” is an address. Put it under your networks.` };
  const notDomain = `“${phrase}” is not a domain name. Write a domain such as example.com, one per line.`;
  if (!host || !isStoredDomain(host)) return { fault: notDomain };
  if (domainAsTyped(host) === host || word.startsWith('*.')) return { value: withoutWww(host) };
  if (word !== phrase && isLoneWord(host)) return { value: host, fault: notDomain };
  const wanted = `If you mean every name that ends in .${host}, write *.${host}.`;
  if (isPublicSuffix(host))
    return {
      value: host,
      fault: `“${word}” is a public suffix. Write your own domain, such as example.${host}. ${wanted}`,
    };
  if (word.startsWith('.')) return { value: host };
  return { value: host, fault: `“${word}” is only one word. Write the whole domain, such as ${host}.com. ${wanted}` };
}

const mayBeDomain = (text: string) => /[\p{L}\p{N}*]\.[\p{L}\p{N}]|^\./u.test(text) || PRIVATE_SUFFIXES.has(text);

export function readDomains(typed: string): ListReading {
  const read = entryLines(typed, mayBeDomain)
    .flatMap((line) => line.split(/[\t,;|]/))
    .flatMap((phrase) => (phrase.match(/\S+/g) ?? []).map((word) => readWord(word, phrase.trim())));
  return {
    values: [...new Set(read.flatMap(({ value }) => value ?? []))],
    faults: [...new Set(read.flatMap(({ fault }) => fault ?? []))],
  };
}
