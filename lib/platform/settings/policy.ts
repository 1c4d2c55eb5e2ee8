// Reads what an administrator has set. `public/policy-schema.json` describes it to the browser.
// Chromium silently drops a whole key if any part of it breaks that schema, so the schema is loose and the checks are here.
import { HUNT_LANGUAGES, PIVOT_KINDS, templateFault, type OwnPivot } from './pivot-templates';
import { isRecord } from '@/lib/platform/storage/store';
import { readDomains } from './domains';
import { readNetworks } from './networks';
import type { ListReading } from './pasted-list';
import type { Level, SiteRule } from './schema';
import { plainName, type GivenSource, type SourceKeys } from './sources';
import { MEANINGS, parseMirror, parseSubscription, type Subscription } from './subscriptions';
import { parseAddress, parseKey, parseSite } from './typed-values';

/** All of a policy but its secrets, so the screens may see it. `faults` say what in it could not be used. */
export type Policy = {
  /** Null if it was set to something unusable. Then nothing is sent anywhere. */
  address?: string | null;
  hasKey: boolean;
  hasFeedToken: boolean;
  ownDomains: string[];
  ownNetworks: string[];
  sites: SiteRule[];
  ownPivots: OwnPivot[];
  fixed: { defaultLevel?: 'off' | 'mark'; autoCheck?: boolean; autoBudget?: number; catalogueMirror?: string };
  listBudget?: number;
  subscriptionCount: number;
  sources: GivenSource[];
  forbiddenSources: string[];
  /** The names of the keys that are in force. */
  keys: string[];
  faults: string[];
} & Record<
  'lockSites' | 'lockPivots' | 'lockSubscriptions' | 'lockSources' | 'forbidUploads' | 'forbidUrlScans',
  boolean
>;

/** Notes a fault in a value that is still used, on its safe side. A value that cannot be used at all throws. */
type Report = (fault: string) => void;
type Reader<Value> = (value: unknown, report: Report) => Value;

const STRICTEST_FIRST: Level[] = ['off', 'mark', 'console'];
const MOST_AUTOMATIC = 100_000;

const quoted = (value: unknown) => `“${typeof value === 'string' ? value : JSON.stringify(value)}”`;
const wordOf = (value: unknown) => (typeof value === 'object' ? '' : String(value).trim().toLowerCase());

function text(value: unknown): string {
  if (typeof value !== 'string') throw new Error('It must be text.');
  return value;
}

/** An item's member, in any case of letters and under any of its likely names. */
const memberOf = (item: unknown, ...names: string[]) =>
  isRecord(item) ? Object.entries(item).find(([name]) => names.includes(name.toLowerCase()))?.[1] : undefined;

const switchOr =
  (safe: boolean): Reader<boolean> =>
  (value, report) => {
    if (/^(?:true|false|1|0)$/.test(wordOf(value))) return /true|1/.test(wordOf(value));
    report(`${quoted(value)} is not true or false, so it counts as ${safe}.`);
    return safe;
  };

const readBudget: Reader<number> = (value, report) => {
  if (/^\d+(?:\.\d+)?$/.test(wordOf(value))) return Math.floor(Number(value));
  report(`${quoted(value)} is not a number of lookups, so none is allowed.`);
  return 0;
};

const readDefaultLevel: Reader<'off' | 'mark'> = (value, report) => {
  if (wordOf(value) === 'mark') return 'mark';
  if (wordOf(value) !== 'off') report(`${quoted(value)} is not off or mark, so it counts as off.`);
  return 'off';
};

const readSite: Reader<SiteRule[]> = (item, report) => {
  const written = typeof item === 'string' ? item : memberOf(item, 'site', 'origin', 'url', 'host', 'domain');
  if (typeof written !== 'string') throw new Error(`${quoted(item)} names no site.`);
  // A match pattern's `*://` stands for both schemes.
  const sites = (
    written.startsWith('*://') ? ['https', 'http'].map((scheme) => scheme + written.slice(1)) : [written]
  ).map(parseSite);
  const given = memberOf(item, 'level');
  const level = STRICTEST_FIRST.find((each) => each === wordOf(given));
  if (!level)
    report(
      given === undefined
        ? `${quoted(written)} has no level, so it counts as off.`
        : `The level ${quoted(given)} of ${quoted(written)} is not off, mark or console, so it counts as off.`,
    );
  const subdomains = memberOf(item, 'subdomains') === true;
  return sites.map((site) => ({ ...site, subdomains: site.subdomains || subdomains, level: level ?? 'off' }));
};

/** Of two rules for one site, the first is used. */
const strictestFirst = (rules: SiteRule[]) =>
  rules.toSorted((a, b) => STRICTEST_FIRST.indexOf(a.level) - STRICTEST_FIRST.indexOf(b.level));

const readPivot: Reader<OwnPivot[]> = (item, report) => {
  const [name, template] = [memberOf(item, 'name'), memberOf(item, 'template', 'url')];
  if (typeof name !== 'string' || !name || name.length > 40 || typeof template !== 'string')
    throw new Error('A link needs a name of up to 40 characters, and a template.');
  const fault = templateFault(template);
  if (fault) throw new Error(`${quoted(name)}: ${fault}`);
  const given = [memberOf(item, 'kinds') ?? PIVOT_KINDS].flat().map(wordOf);
  for (const kind of given.filter((each) => !PIVOT_KINDS.some((known) => known === each)))
    report(`The kind ${quoted(kind)} of ${quoted(name)} is not ip, domain, hash or cve.`);
  const named = memberOf(item, 'language');
  const language = HUNT_LANGUAGES.find((each) => each === wordOf(named));
  if (named !== undefined && !language)
    throw new Error(`The language ${quoted(named)} of ${quoted(name)} is not one of ${HUNT_LANGUAGES.join(', ')}.`);
  return [{ name, template, kinds: PIVOT_KINDS.filter((kind) => given.includes(kind)), ...(language && { language }) }];
};

const readSubscription: Reader<Subscription[]> = (item) => {
  const member = (...names: string[]) => {
    const value = memberOf(item, ...names);
    return value === undefined ? undefined : text(value);
  };
  const given = member('meaning');
  const meaning = MEANINGS.find((each) => each === wordOf(given));
  if (given !== undefined && !meaning)
    throw new Error(`The meaning ${quoted(given)} is not one of ${MEANINGS.join(', ')}.`);
  const address = typeof item === 'string' ? item : (member('address', 'url') ?? '');
  const login = { user: member('user', 'username'), secret: member('password', 'token') };
  return [
    { ...parseSubscription({ address, name: member('name')?.slice(0, 120), meaning, ...login }), isLocked: true },
  ];
};

const readNotesAddress: Reader<Subscription[]> = (item) => [
  { ...parseSubscription({ address: text(item), meaning: 'notes' }), isLocked: true },
];

/** An item with a fault throws before its key is used, so a key never goes to another address than the intended one. */
const readSource: Reader<(Omit<GivenSource, 'hasKey'> & { key?: string })[]> = (item, report) => {
  const member = <Value>(read: Reader<Value>, ...names: string[]) => {
    const value = memberOf(item, ...names);
    return value === undefined ? undefined : read(value, report);
  };
  const name = plainName(typeof item === 'string' ? item : (member(text, 'source', 'name') ?? ''));
  if (!name) throw new Error('An item names no source.');
  const key = member((value) => parseKey(text(value)) || undefined, 'key', 'apikey');
  const address = member((value) => parseAddress(text(value)), 'address', 'url');
  const [onHover, isOwn] = [member(switchOr(false), 'onhover'), member(switchOr(false), 'ownserver')];
  if (isOwn && !address) report(`“${name}” has no address, so it cannot be the team’s own server.`);
  return [{ name, address, key, onHover, isOwn: isOwn && Boolean(address) }];
};

/** All that can be read of an item is withheld, even if the item has a fault. */
const listOf =
  (read: (typed: string) => ListReading): Reader<string[]> =>
  (item, report) => {
    const { values, faults } = read(text(item));
    for (const fault of faults) report(fault);
    return values;
  };

/** One bad key or item costs no other, and a value that cannot be read counts as the one that sends and shows least. */
export function readPolicy(managed: Record<string, unknown>): {
  policy: Policy;
  key?: string;
  feedToken?: string;
  subscriptions: Subscription[];
  sourceKeys: SourceKeys['given'];
} {
  const faults: string[] = [];
  const inForce = new Set<string>();
  const unread = new Set(Object.keys(managed));

  function attempt<Value>(name: string, value: unknown, read: Reader<Value>): Value | undefined {
    const report = (fault: string) => void faults.push(`${name}: ${fault}`);
    try {
      const result = read(value, report);
      if (Array.isArray(result) ? result.length : result !== undefined) inForce.add(name);
      return result;
    } catch (error) {
      return report(error instanceof Error ? error.message : String(error));
    }
  }
  const one = <Value>(name: string, read: Reader<Value>) =>
    unread.delete(name) ? attempt(name, managed[name], read) : undefined;
  const many = <Value>(name: string, read: Reader<Value[]>): Value[] =>
    unread.delete(name) ? [managed[name]].flat().flatMap((item) => attempt(name, item, read) ?? []) : [];
  const isOn = (name: string) => one(name, switchOr(true)) ?? false;

  const address =
    'serviceAddress' in managed ? (one('serviceAddress', (value) => parseAddress(text(value))) ?? null) : undefined;
  if (address === null) inForce.add('serviceAddress');
  // With an address of the user's choosing, the key could be sent anywhere.
  function readSecret(value: unknown): string | undefined {
    if (!address) throw new Error('It is used only together with serviceAddress.');
    return parseKey(text(value)) || undefined;
  }
  const [key, feedToken] = [one('apiKey', readSecret), one('feedToken', readSecret)];
  const [autoCheck, autoBudget] = [one('autoCheck', switchOr(false)), one('autoBudget', readBudget)];
  const subscriptions = [...many('subscriptions', readSubscription), ...many('teamNotes', readNotesAddress)];
  const sourceKeys = many('sources', readSource);
  const policy: Policy = {
    address,
    hasKey: Boolean(key),
    hasFeedToken: Boolean(feedToken),
    ownDomains: many('internalDomains', listOf(readDomains)),
    ownNetworks: many('internalNetworks', listOf(readNetworks)),
    sites: strictestFirst(many('sites', readSite)),
    ownPivots: many('pivots', readPivot),
    fixed: {
      defaultLevel: one('defaultLevel', readDefaultLevel),
      autoCheck: autoBudget === 0 ? false : autoCheck,
      autoBudget: autoBudget ? Math.min(autoBudget, MOST_AUTOMATIC) : undefined,
      catalogueMirror: one('catalogueMirror', (value) => parseMirror(text(value))),
    },
    listBudget: one('listBudget', readBudget),
    subscriptionCount: subscriptions.length,
    lockSubscriptions: isOn('lockSubscriptions'),
    sources: sourceKeys.map(({ key: secret, ...given }) => ({ ...given, hasKey: Boolean(secret) })),
    forbiddenSources: many('forbidSources', (item) => text(item).split(/[,;]/).map(plainName).filter(Boolean)),
    lockSources: isOn('lockSources'),
    lockSites: isOn('lockSites'),
    lockPivots: isOn('lockPivots'),
    forbidUploads: isOn('forbidUploads'),
    forbidUrlScans: isOn('forbidUrlScans'),
    keys: [...inForce].toSorted(),
    faults,
  };
  for (const name of unread) faults.push(`${name}: There is no such key.`);
  return { policy, key, feedToken, subscriptions, sourceKeys };
}
