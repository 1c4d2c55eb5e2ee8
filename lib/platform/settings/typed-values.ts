// Reads what people type or paste into settings. A value that cannot be read throws a message for them.
import { isStoredDomain, readDomains } from './domains';
import { siteOf } from './levels';
import { isStoredNetwork, readNetworks } from './networks';
import { valuesOrThrow } from './pasted-list';
import type { Settings } from './schema';

const withoutBlanks = (typed: string) => typed.replace(/[\s\u200b-\u200d\u2060]+/g, '').replace(/^["']|["']$/g, '');

const isLoopback = (host: string) => host === 'localhost' || host === '[::1]' || /^127(?:\.\d+){3}$/.test(host);

function parseUrl(typed: string): URL | undefined {
  const written = /^[a-z][a-z\d+.-]*:\/\//i.test(typed) ? typed : `https://${typed}`;
  return URL.canParse(written) && !/\s/.test(typed) ? new URL(written) : undefined;
}

/** The service's base address, keeping a gateway's path prefix but not a pasted endpoint or query. */
export function parseAddress(typed: string): string {
  const written = typed.replace(/[\u200b-\u200d\u2060]/g, '').trim();
  if (!written) throw new Error('Enter the address of the service.');
  const url = parseUrl(written);
  if (!url) throw new Error('That is not a web address. It should look like https://api.example.com.');
  if (url.protocol !== 'https:' && !(url.protocol === 'http:' && isLoopback(url.hostname))) {
    throw new Error('The address must start with https://, because the key travels in every request.');
  }
  if (url.username || url.password) throw new Error('The address must not contain a user name or password.');
  return url.origin + url.pathname.replace(/\/+$/, '').replace(/\/v\d\/(?:\w+\/query|community\/ip)$/, '');
}

export function parseKey(typed: string): string {
  const key = withoutBlanks(typed);
  if (/[^!-~]/.test(key)) throw new Error('The key contains a character that is not allowed. Copy it again.');
  return key;
}

export const parseDomains = (typed: string): string[] => valuesOrThrow(readDomains(typed));
export const parseNetworks = (typed: string): string[] => valuesOrThrow(readNetworks(typed));

/**
 * Brings own domains and networks from a message or a file into the form that the guard depends on. An entry that
 * already has that form is kept as it is, so what an earlier release accepted goes on protecting.
 */
export function withStoredForms<Some extends Partial<Pick<Settings, 'ownDomains' | 'ownNetworks'>>>(
  settings: Some,
): Some {
  const { ownDomains, ownNetworks } = settings;
  const read = (entries: string[], isStored: (entry: string) => boolean, parse: (typed: string) => string[]) => [
    ...new Set(entries.flatMap((entry) => (isStored(entry) ? entry : parse(entry)))),
  ];
  return {
    ...settings,
    ...(ownDomains && { ownDomains: read(ownDomains, isStoredDomain, parseDomains) }),
    ...(ownNetworks && { ownNetworks: read(ownNetworks, isStoredNetwork, parseNetworks) }),
  };
}

/** A leading `*.` asks for subdomains too, and so does the `[*.]` of the browser's own policies. */
export function parseSite(typed: string): { origin: string; subdomains: boolean } {
  const written = typed.trim();
  const plain = written.replace(/(^|\/\/)(?:\*\.|\[\*\.\])/, '$1');
  const origin = siteOf(parseUrl(plain)?.href);
  const isRange = /^[\d.]+\/\d{1,2}$/.test(plain);
  if (!origin || isRange || /[*%,;"'\s]|\/\/\./.test(origin))
    throw new Error(`“${written}” is not a site such as https://soc.example.com.`);
  return { origin, subdomains: plain !== written };
}
