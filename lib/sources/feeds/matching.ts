// Which feed entries bear on an indicator.
import { getDomain } from 'tldts';
import type { Indicator } from '@/lib/finder';
import type { Feed } from '@/lib/platform/settings/feeds';
import { bare, hiddenBy, hostOf, withoutCredentials } from '@/lib/intel/indicator';
import { noReport, type Assessment, type Question } from '@/lib/intel/findings';
import type { LocalAnswer } from '@/lib/sources/source';
import { assessmentOfEntry } from './assessment';
import { originOf } from './names';
import { severityRank } from '@/lib/intel/verdict';
import { decodeVerdicts, NEEDS_READING } from './store/segment-index';
import { bodyIn, keptFromIn, linkKey, activeListings, type StoredListing, type StoredLink } from './store/records';
import { searchIndexes, read, type MatchedLines, type Indexed, type IndexMatch } from './store/search';

/** A segment, with what holds for all of its feed. Entries kept from before `cutoff` have aged out. */
export type Searched = Indexed & { feed: Feed; cutoff: number; isStale: boolean; formerHost?: string };

type Candidate = { key: string; type: Indicator['type']; relation: Question['relation'] };

const MOST_LABELS = 8;
const MOST_NAMES = 5;

/** Private suffixes count too: that `github.io` is listed says nothing of one user's site under it. */
function parentsOf(host: string): string[] {
  const own = getDomain(host, { allowPrivateDomains: true, extractHostname: false, validateHostname: false }) ?? host;
  const parents = [];
  for (let name = host; name.length > own.length;) parents.push((name = name.slice(name.indexOf('.') + 1)));
  return parents;
}

function candidatesOf(indicator: Indicator): Candidate[] {
  const { type, value } = withoutCredentials(indicator);
  const exact = type === 'url' && value.includes('#') ? [value, value.slice(0, value.indexOf('#'))] : [value];
  const host = hiddenBy(indicator) ? undefined : hostOf(indicator);
  return [
    ...exact.map((key) => ({ key, type, relation: 'exact' as const })),
    ...(host && type === 'url' ? [{ key: host.value, type: host.type, relation: 'host' as const }] : []),
    ...(host?.type === 'domain' ? parentsOf(host.value) : []).map((key) => ({
      key,
      type: 'domain' as const,
      relation: 'parent' as const,
    })),
  ];
}

const keptLines = ({ segment, lines }: MatchedLines<Searched>) =>
  lines.filter((line) => keptFromIn(line) >= segment.cutoff);

/** All that one feed says of one value and port. `ids` are those of the objects that list it. */
type Listed = { feed: Feed; port?: number; ids: string[]; assessment: Assessment; currentUntil?: number };

/** The worst entry that is still valid leads. With no entries left, the feed has withdrawn the value. */
function listedAs(
  { feed, isStale, formerHost }: Searched,
  port: number | undefined,
  listings: StoredListing[],
): Listed {
  const isExpired = ({ validUntil }: StoredListing) => validUntil !== undefined && validUntil <= Date.now();
  const [lead] = listings.toSorted(
    (a, b) => Number(isExpired(a)) - Number(isExpired(b)) || severityRank(a.verdict) - severityRank(b.verdict),
  );
  if (!lead) return { feed, port, ids: [], assessment: noReport(0) };
  const alike = listings.filter((each) => isExpired(each) === isExpired(lead));
  const worst = (side: 'inbound' | 'outbound') =>
    alike.flatMap((each) => each[side] ?? []).toSorted((a, b) => severityRank(a) - severityRank(b))[0];
  const labels = [...new Set(alike.flatMap((each) => each.labels))].slice(0, MOST_LABELS);
  const entry = { ...lead, inbound: worst('inbound'), outbound: worst('outbound'), labels };
  const assessment = assessmentOfEntry(
    entry,
    { origin: originOf(feed, lead.origin, formerHost), isStale },
    isExpired(lead),
  );
  const currentUntil = isExpired(lead) ? undefined : lead.validUntil;
  return { feed, port, ids: listings.map(({ id }) => id), assessment, currentUntil };
}

function listedIn(found: MatchedLines<Searched>[]): Listed[] {
  return [...Map.groupBy(found, ({ segment }) => segment.feed).values()].flatMap((inFeed) => {
    const [first] = inFeed;
    const lines = inFeed.flatMap(keptLines);
    const active = activeListings(lines);
    const ports = new Set(
      (active.length === lines.length ? active : lines.map(bodyIn<StoredListing>)).map(({ port }) => port),
    );
    return first
      ? [...ports].map((port) =>
          listedAs(
            first.segment,
            port,
            active.filter((each) => each.port === port),
          ),
        )
      : [];
  });
}

/** A link may come in another package, or another feed, than the object that it names. */
async function addLinks(segments: readonly Searched[], listed: Listed[]): Promise<void> {
  const { found } = await read(searchIndexes(segments, new Set(listed.flatMap(({ ids }) => ids.map(linkKey)))));
  const byKey = Map.groupBy(found, ({ key }) => key);
  for (const {
    assessment: {
      facts: { listing },
    },
    ids,
  } of found.length ? listed : []) {
    if (!listing) continue;
    const links = ids
      .flatMap((id) => byKey.get(linkKey(id)) ?? [])
      .flatMap(keptLines)
      .map(bodyIn<StoredLink>);
    for (const kind of links.length ? (['actors', 'malware', 'reports'] as const) : [])
      listing[kind] = [...new Set(links.flatMap((link) => link[kind]))].slice(0, MOST_NAMES);
  }
}

/** What the index alone says of a key, if all its entries agree and none can have been revoked or have aged out. */
function fromIndex(places: IndexMatch<Searched>[]): Listed[] | undefined {
  const [first] = places;
  const [code = NEEDS_READING] = first?.codes ?? [];
  const isPlain = ({ segment, codes }: IndexMatch<Searched>) =>
    segment.oldest >= segment.cutoff && codes.every((each) => each === code);
  if (!first || code === NEEDS_READING || !places.every(isPlain)) return undefined;
  const { feed } = first.segment;
  return [
    {
      feed,
      ids: [],
      assessment: assessmentOfEntry({ labels: [], ...decodeVerdicts(code) }, { origin: originOf(feed) }),
    },
  ];
}

/** The answers for each indicator, the closest first. Unless they are wanted `inFull`, they hold only what a headline needs. */
export async function match(
  segments: readonly Searched[],
  indicators: readonly Indicator[],
  inFull: boolean,
): Promise<{ answers: LocalAnswer[][]; isWhole: boolean }> {
  const candidates = indicators.map(candidatesOf);
  const listed = new Map<string, Listed[] | undefined>();
  const byKey = Map.groupBy(
    searchIndexes(segments, new Set(candidates.flat().map(({ key }) => key))),
    ({ key }) => key,
  );
  for (const [key, places] of inFull ? [] : byKey) listed.set(key, fromIndex(places));
  const { found, isWhole } = await read([...byKey].flatMap(([key, places]) => (listed.get(key) ? [] : places)));
  for (const [key, places] of Map.groupBy(found, (each) => each.key)) listed.set(key, listedIn(places));
  if (inFull)
    await addLinks(
      segments,
      [...listed.values()].flatMap((each) => each ?? []),
    );
  const answers = candidates.map((each) =>
    each.flatMap(({ key, type, relation }) =>
      (listed.get(key) ?? []).map(({ feed, port, assessment, currentUntil }) => ({
        subject: bare({ type, value: key, port }),
        relation,
        variant: feed,
        assessment,
        currentUntil,
      })),
    ),
  );
  return { answers, isWhole };
}
