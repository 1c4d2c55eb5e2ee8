// Reads lists in JSON: CISA's KEV, the cloud providers' ranges, Spamhaus DROP, Feodo Tracker, MISP, and plain arrays.
import { readRange } from '@/lib/intel/ranges';
import { DAY_MS, MINUTE_MS } from '@/lib/intel/durations';
import { PackageError } from '../package/package-error';
import {
  isRecord,
  listOf,
  MAX_NAME_LENGTH,
  textOf,
  textsOf,
  timeOf,
  type StixObject as Item,
} from '../package/properties';
import { entriesOf, type Reading } from './entries';
import { linesOf, SPAMHAUS_DROP } from './read-lines';
import { readMispEvents, readWarningList } from './read-misp';

const DEEPEST = 8;
const VALUE_KEYS = [
  'indicator',
  'ioc',
  'value',
  'url',
  'cidr',
  'ip',
  'ip_address',
  'ipAddress',
  'domain',
  'host',
  'sha256',
  'hash',
];

/** Each provider is known by a property that only its file has. */
const CLOUDS: [name: string, sign: RegExp][] = [
  ['AWS', /"ip(?:v6)?_prefix"/],
  ['Google Cloud', /"ipv[46]Prefix"[^}]*"service"/],
  ['Google', /"ipv[46]Prefix"/],
  ['Azure', /"addressPrefixes"/],
  ['Microsoft 365', /"serviceArea"/],
  ['GitHub', /"verifiable_password_authentication"|"hooks"\s*:\s*\[[^\]]*\][^]*"(?:web|git|actions)"/],
  ['Fastly', /"ipv6_addresses"/],
  ['Cloudflare', /"ipv4_cidrs"/],
  ['Oracle Cloud', /"regions"[^]*"cidrs"/],
];

function* rangesIn(json: unknown, depth = 0): Reading['entries'] {
  const value = typeof json === 'string' ? readRange(json) : undefined;
  if (value) yield { value };
  if (typeof json === 'object' && json && depth < DEEPEST)
    for (const each of Object.values(json)) yield* rangesIn(each, depth + 1);
}

function readKev(items: Item[]): Reading {
  const entries = items.flatMap((item) =>
    entriesOf(item.cveID, {
      isExploited: true,
      title: textOf(item.vulnerabilityName, MAX_NAME_LENGTH),
      labels: item.knownRansomwareCampaignUse === 'Known' ? ['Known to be used by ransomware'] : [],
      date: timeOf(item.dateAdded),
    }),
  );
  return {
    title: 'CISA KEV',
    carries: 'mixed',
    usualWaitMs: DAY_MS / 4,
    entries: entries.map((entry) => (typeof entry === 'string' ? entry : { ...entry, verdict: 'unknown' })),
  };
}

function readFeodo(items: Item[]): Reading {
  const entries = items.flatMap(({ ip_address: address, port, malware, first_seen: seen }) =>
    entriesOf(port ? `${address}:${port}` : address, {
      labels: textsOf([malware, 'C2'], 2, MAX_NAME_LENGTH),
      outbound: 'malicious',
      date: timeOf(seen),
    }),
  );
  return { title: 'Feodo Tracker', carries: 'malicious', leastWaitMs: 5 * MINUTE_MS, entries };
}

/** A document, or one object a line. */
function parse(text: string): unknown {
  try {
    return /^\s*\{.*\}\s*[\r\n]\s*\{/.test(text.slice(0, 10_000))
      ? Array.from(linesOf(text), (line) => JSON.parse(line))
      : JSON.parse(text);
  } catch {
    throw new PackageError('bad-json');
  }
}

export const isJson = (text: string): boolean => /^\s*(?:\{|\[\s*(?:["{[\]]|$))/.test(text.slice(0, 1000));

export function readJson(text: string): Reading {
  const json = parse(text);
  const misp = readWarningList(json) ?? readMispEvents(json);
  if (misp) return misp;
  const inner = isRecord(json) && !('cidr' in json) ? Object.values(json).find(Array.isArray) : undefined;
  const items = inner ?? listOf(json);
  const records = items.filter(isRecord);
  const [first = {}] = records;
  if ('cveID' in first) return readKev(records);
  if ('ip_address' in first && 'malware' in first) return readFeodo(records);
  if ('sblid' in first) {
    const ranges = records.filter(({ type }) => type !== 'metadata');
    return {
      ...SPAMHAUS_DROP,
      entries: ranges.flatMap(({ cidr, sblid }) => entriesOf(cidr, { title: textOf(sblid, 20) })),
    };
  }
  const [title] = CLOUDS.find(([, sign]) => sign.test(text.slice(0, 200_000))) ?? [];
  if (title) return { title, carries: 'context', usualWaitMs: DAY_MS, entries: rangesIn(json) };
  const valueIn = (item: unknown) => (isRecord(item) ? VALUE_KEYS.map((key) => item[key]).find(Boolean) : item);
  return { entries: items.flatMap((item) => entriesOf(valueIn(item))) };
}
