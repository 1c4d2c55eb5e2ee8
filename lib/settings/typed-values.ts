// Reads what people type or paste into settings. A value that cannot be read throws a message for them.
import ipaddr from 'ipaddr.js';
import { siteOf } from './levels';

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
  if (url.username || url.password) throw new Error('The address must not hold a user name or password.');
  return url.origin + url.pathname.replace(/\/+$/, '').replace(/\/v\d\/(?:\w+\/query|community\/ip)$/, '');
}

export function parseKey(typed: string): string {
  const key = withoutBlanks(typed);
  if (/[^!-~]/.test(key)) throw new Error('The key holds a character that no key has. Copy it again.');
  return key;
}

const entriesOf = (typed: string) => [...new Set(typed.split(/[\s,;]+/).map(withoutBlanks))].filter(Boolean);

export function parseDomains(typed: string): string[] {
  const domains = entriesOf(typed).map((entry) => {
    const host = parseUrl(entry.replaceAll('[.]', '.').replace(/^\*?\.|^@/, ''))?.hostname.replace(/\.$/, '');
    if (host && ipaddr.isValid(host.replace(/^\[|\]$/g, ''))) {
      throw new Error(`“${entry}” is an address. Put it under your networks.`);
    }
    if (!host || !/^[\w-]+(?:\.[\w-]+)*$/.test(host)) throw new Error(`“${entry}” is not a domain name.`);
    return host;
  });
  return [...new Set(domains)];
}

export function parseNetworks(typed: string): string[] {
  const networks = entriesOf(typed).map((entry) => {
    const [written = '', bits, ...rest] = entry.replaceAll('[.]', '.').split('/');
    // Padded octets are decimal, as in the finder; the library would read them as octal.
    const address = written.includes(':') ? written : written.replace(/\b0+(?=\d)/g, '');
    const isAddress = ipaddr.IPv4.isValidFourPartDecimal(address) || ipaddr.IPv6.isValid(address);
    const network = `${address}/${bits ?? (address.includes(':') ? 128 : 32)}`;
    if (!isAddress || rest.length || !ipaddr.isValidCIDR(network)) {
      throw new Error(`“${entry}” is not an address or a CIDR range such as 198.51.100.0/24.`);
    }
    return network.toLowerCase();
  });
  return [...new Set(networks)];
}

/** A leading `*.` asks for subdomains too. */
export function parseSite(typed: string): { origin: string; subdomains: boolean } {
  const written = typed.trim();
  const plain = written.replace(/(^|\/\/)\*\./, '$1');
  const origin = siteOf(parseUrl(plain)?.href);
  if (!origin || /[*%]/.test(origin)) throw new Error(`“${written}” is not a site such as https://soc.example.com.`);
  return { origin, subdomains: plain !== written };
}
