// Public lists that need no key. Only their addresses are here, and nothing is fetched until the user subscribes.
import type { SharedSubscription } from '@/lib/platform/settings/subscriptions';

/** `terms` is a summary. The publisher's own words are at `termsAt`. */
export type CatalogueEntry = SharedSubscription & {
  name: string;
  about: string;
  publisher: string;
  terms: string;
  termsAt: string;
  isStarter?: boolean;
};

const ABUSE_CH = {
  publisher: 'abuse.ch',
  terms: 'Fair use. A company may need a paid plan',
  termsAt: 'https://abuse.ch/terms-of-use/',
};
const SPAMHAUS = {
  publisher: 'Spamhaus',
  terms: 'Free, with credit',
  termsAt: 'https://www.spamhaus.org/blocklists/drop-fair-use-policy/',
};
const MISP = { publisher: 'MISP Project', terms: 'CC0', termsAt: 'https://github.com/MISP/misp-warninglists' };

const warningList = (name: string) =>
  `https://raw.githubusercontent.com/MISP/misp-warninglists/main/lists/${name}/list.json`;

export const CATALOGUE: CatalogueEntry[] = [
  {
    name: 'Tor exit',
    about: 'Where traffic leaves the Tor network',
    address: 'https://check.torproject.org/exit-addresses',
    meaning: 'context',
    publisher: 'Tor Project',
    terms: 'Public data',
    termsAt: 'https://metrics.torproject.org/about.html',
    isStarter: true,
  },
  {
    name: 'AWS',
    about: 'Amazon’s cloud ranges',
    address: 'https://ip-ranges.amazonaws.com/ip-ranges.json',
    meaning: 'context',
    publisher: 'Amazon',
    terms: 'Published for public use',
    termsAt: 'https://docs.aws.amazon.com/vpc/latest/userguide/aws-ip-ranges.html',
    isStarter: true,
  },
  {
    name: 'Spamhaus DROP',
    about: 'IPv4 ranges that criminals control',
    address: 'https://www.spamhaus.org/drop/drop_v4.json',
    ...SPAMHAUS,
    isStarter: true,
  },
  {
    name: 'URLhaus',
    about: 'Recent malware URLs',
    address: 'https://urlhaus.abuse.ch/downloads/csv_recent/',
    ...ABUSE_CH,
    isStarter: true,
  },
  {
    name: 'CISA KEV',
    about: 'Vulnerabilities that attackers have used',
    address: 'https://raw.githubusercontent.com/cisagov/kev-data/main/known_exploited_vulnerabilities.json',
    publisher: 'CISA',
    terms: 'CC0',
    termsAt: 'https://github.com/cisagov/kev-data',
    isStarter: true,
  },
  {
    name: 'Spamhaus DROP IPv6',
    about: 'IPv6 ranges that criminals control',
    address: 'https://www.spamhaus.org/drop/drop_v6.json',
    ...SPAMHAUS,
  },
  {
    name: 'ThreatFox',
    about: 'Recent malware hosts, URLs and hashes',
    address: 'https://threatfox.abuse.ch/export/csv/recent/',
    ...ABUSE_CH,
  },
  {
    name: 'Google Cloud',
    about: 'Google’s cloud ranges',
    address: warningList('google-gcp'),
    meaning: 'context',
    ...MISP,
  },
  {
    name: 'Azure',
    about: 'Microsoft’s cloud ranges',
    address: warningList('microsoft-azure'),
    meaning: 'context',
    ...MISP,
  },
  { name: 'Cloudflare', about: 'Cloudflare’s ranges', address: warningList('cloudflare'), meaning: 'context', ...MISP },
  {
    name: 'URL shortener',
    about: 'Domains that shorten links',
    address: warningList('url-shortener'),
    meaning: 'context',
    ...MISP,
  },
];

/** A mirror has each list of the catalogue under its publisher's host and path. */
export const addressVia = (mirror: string, address: string): string =>
  mirror && CATALOGUE.some((entry) => entry.address === address) ? address.replace('https:/', mirror) : address;
