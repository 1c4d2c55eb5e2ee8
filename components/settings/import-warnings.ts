// What importing a settings file would widen: what is marked, sent or shown, and what is no longer protected.
import { FEED_NAMES } from '@/lib/sources/feeds/names';
import { FEEDS, type Feed } from '@/lib/platform/settings/feeds';
import { isUnder } from '@/lib/intel/indicator';
import { PIVOTS } from '@/lib/platform/settings/pivot-templates';
import type { Status } from '@/lib/features/settings/status';
import { ruleFor, siteLevel } from '@/lib/platform/settings/levels';
import { ownChanges, underPolicy } from '@/lib/platform/settings/locks';
import type { Settings } from '@/lib/platform/settings/schema';
import { changesIn, type Transfer } from '@/lib/platform/settings/transfer';
import { MARK_KIND_WORDS } from './marks';

type Warning = string | false;
type Check = (before: Settings, after: Settings) => Warning | Warning[];

const listed = (heading: string, items: string[]): Warning =>
  items.length > 0 && `${heading}: ${[...new Set(items)].join(', ')}.`;
const notIn = <Item>(items: readonly Item[], others: readonly Item[]) => items.filter((item) => !others.includes(item));

/** Each site that a rule names, and one subdomain that has no rule of its own for each rule that covers subdomains. */
const sitesNamedBy = (...settings: Settings[]) =>
  settings
    .flatMap(({ sites }) => sites)
    .flatMap(({ origin, subdomains }) => [
      { origin, name: origin },
      ...(subdomains && /^https?:\/\/[^[]*[a-z]/.test(origin)
        ? [{ origin: origin.replace('//', '//_any.'), name: origin.replace('//', '//*.') }]
        : []),
    ]);

const siteWarnings: Check = (before, after) => {
  const named = sitesNamedBy(before, after);
  const where = (isSo: (settings: Settings, origin: string) => boolean, from: Settings, to: Settings) =>
    named.filter(({ origin }) => isSo(from, origin) && !isSo(to, origin)).map(({ name }) => name);
  const isAt = (level: string) => (settings: Settings, origin: string) => siteLevel(settings, origin) === level;
  // An Off rule also keeps the site's frames unmarked inside other sites, which the default level does not.
  const hasOffRule = ({ sites }: Settings, origin: string) => ruleFor(sites, origin)?.level === 'off';
  const lostRules = where(hasOffRule, before, after);
  const consoles = where(isAt('console'), after, before);
  return [
    listed('Console sites', consoles),
    listed('Sites that lose their Off rule', lostRules),
    listed('Sites that become marked', notIn(where(isAt('off'), before, after), [...lostRules, ...consoles])),
  ];
};

const feedWarnings: Check = ({ feeds: before }, { feeds: after }) => {
  const where = (isSo: (feed: Feed) => boolean) => FEEDS.filter(isSo).map((feed) => FEED_NAMES[feed]);
  return [
    listed(
      'Feeds that start to sync',
      where((feed) => after[feed].isOn && !before[feed].isOn),
    ),
    listed(
      'Feeds that stop syncing',
      where((feed) => before[feed].isOn && !after[feed].isOn),
    ),
    listed(
      'Feeds that download more past days',
      where((feed) => after[feed].isOn && after[feed].pastDays > before[feed].pastDays),
    ),
    listed(
      'Feeds whose entries are deleted sooner',
      where((feed) => after[feed].keepDays < before[feed].keepDays),
    ),
  ];
};

const VERDICTS = ['malicious', 'suspicious', 'unknown', 'benign'] as const;
const fieldsIn = ({ huntFields }: Settings) =>
  Object.entries(huntFields).flatMap(([language, fields]) =>
    Object.values(fields).map((field) => `${field} (${language})`),
  );
const linksIn = ({ ownPivots }: Settings) =>
  ownPivots.map(({ name, template, kinds }) => `${name} (${template}, for ${kinds.join(', ')})`);

/** Every setting has an entry, so a new one does not compile until it has been thought of. */
const CHECKS: Record<keyof Settings, Check> = {
  ownDomains: (before, after) =>
    listed(
      'Domains that are no longer internal, and can be sent',
      before.ownDomains.filter((domain) => !after.ownDomains.some((kept) => isUnder(domain, kept))),
    ),
  ownNetworks: (before, after) =>
    listed('Networks that are no longer listed as internal', notIn(before.ownNetworks, after.ownNetworks)),
  defaultLevel: (before, after) =>
    before.defaultLevel === 'off' &&
    after.defaultLevel === 'mark' &&
    'Marks are turned on for every site. A page can see its marks.',
  sites: siteWarnings,
  hoverLooksUp: (before, after) => after.hoverLooksUp && !before.hoverLooksUp && 'Hovering over a value looks it up.',
  hoverKey: (before, after) =>
    after.hoverKey === 'none' && before.hoverKey !== 'none' && 'Hover no longer needs a key to be held.',
  hoverDelayMs: (before, after) =>
    after.hoverDelayMs < before.hoverDelayMs && `Hover starts sooner, after ${after.hoverDelayMs} ms.`,
  autoCheck: (before, after) =>
    after.autoCheck && !before.autoCheck && 'Automatic checks are turned on for Console sites.',
  autoBudget: (before, after) =>
    after.autoBudget > before.autoBudget &&
    `The budget for automatic checks rises to ${after.autoBudget.toLocaleString('en')} lookups a day.`,
  autoCompromise: (before, after) =>
    after.autoCompromise &&
    !before.autoCompromise &&
    'Every IP and domain is also checked for compromise, which costs one more lookup.',
  unmarked: (before, after) =>
    listed(
      'Marked again',
      notIn(before.unmarked, after.unmarked).map((kind) => MARK_KIND_WORDS[kind]),
    ),
  marksInternal: (before, after) => after.marksInternal && !before.marksInternal && 'Internal values are marked.',
  ignored: (before, after) => [
    listed('No longer ignored', notIn(before.ignored, after.ignored)),
    listed('Ignored, and so never marked', notIn(after.ignored, before.ignored)),
  ],
  hiddenPivots: (before, after) =>
    listed(
      'Links that are offered again',
      notIn(before.hiddenPivots, after.hiddenPivots).filter((name) => PIVOTS.some((pivot) => pivot.name === name)),
    ),
  ownPivots: (before, after) =>
    listed('New links, which get the value that you open', notIn(linksIn(after), linksIn(before))),
  keepsHistory: (before, after) => after.keepsHistory && !before.keepsHistory && 'A history of lookups is kept.',
  cacheHours: ({ cacheHours: before }, { cacheHours: after }) => [
    listed(
      'Verdicts that are looked up again sooner',
      VERDICTS.filter((verdict) => after[verdict] < before[verdict]),
    ),
    listed(
      'Verdicts that count as current for longer',
      VERDICTS.filter((verdict) => after[verdict] > before[verdict]),
    ),
  ],
  cacheMegabytes: (before, after) =>
    after.cacheMegabytes < before.cacheMegabytes &&
    `The cache shrinks to ${after.cacheMegabytes} MB, so more values may be looked up again.`,
  watchBudget: (before, after) =>
    after.watchBudget > before.watchBudget &&
    `The budget for watches rises to ${after.watchBudget.toLocaleString('en')} lookups a day.`,
  noteAuthor: (before, after) =>
    after.noteAuthor !== before.noteAuthor && after.noteAuthor !== '' && `New notes are signed “${after.noteAuthor}”.`,
  catalogueMirror: (before, after) =>
    after.catalogueMirror !== before.catalogueMirror &&
    `Public lists are fetched from ${after.catalogueMirror || 'their publishers'}.`,
  sources(before, after) {
    const changed = Object.entries(after.sources).filter(
      ([id, own]) => JSON.stringify(own) !== JSON.stringify(before.sources[id]),
    );
    const idsOf = (entries: typeof changed) => entries.map(([id]) => id);
    return [
      listed(
        'Sources that are asked on hover',
        idsOf(changed.filter(([id, { onHover }]) => onHover && !before.sources[id]?.onHover)),
      ),
      listed('Sources whose limits or thresholds may change', idsOf(changed)),
    ];
  },
  feeds: feedWarnings,
  huntFields: (before, after) => listed('New field names in hunt queries', notIn(fieldsIn(after), fieldsIn(before))),
};

/** A file's address is used only where there is none. */
export const takesAddress = ({ address, policy }: Status): boolean => !address && policy.address === undefined;

export function importWarnings(file: Transfer, status: Status): string[] {
  const { own, policy, settings } = status;
  const ownAfter = { ...own, ...ownChanges(changesIn(file, own), own, policy) };
  const after = underPolicy(ownAfter, policy);
  const removed = notIn([...own.ownDomains, ...own.ownNetworks], [...ownAfter.ownDomains, ...ownAfter.ownNetworks]);
  return [
    ...Object.values(CHECKS).flatMap((check) => check(settings, after)),
    listed(
      'Internal only while your organisation’s policy says so',
      removed.filter((each) => [...policy.ownDomains, ...policy.ownNetworks].includes(each)),
    ),
    ...(file.subscriptions ?? []).map(({ address, meaning }) =>
      policy.lockSubscriptions
        ? `Your organisation’s policy does not allow the subscription to ${address}.`
        : meaning === 'notes'
          ? `Team notes are fetched from ${address}. Whoever can change that file can clear values.`
          : `A list is fetched from ${address}.`,
    ),
    file.address !== status.address &&
      file.address &&
      (takesAddress(status)
        ? `The service address becomes ${file.address}.`
        : `The file’s service address, ${file.address}, is not used.`),
  ].flatMap((warning) => warning || []);
}
