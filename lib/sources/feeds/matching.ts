// Which entries of feeds and lists bear on an indicator.
import type { Indicator } from '@/lib/finder';
import { candidatesOf, rangeCandidatesOf, type Candidate } from '@/lib/intel/candidates';
import { noReport, type Assessment } from '@/lib/intel/findings';
import { bare } from '@/lib/intel/indicator';
import { distinctSizes, isReserved } from '@/lib/intel/ranges';
import { severityRank } from '@/lib/intel/verdict';
import type { Meaning } from '@/lib/platform/settings/subscriptions';
import type { LocalAnswer } from '@/lib/sources/source';
import { assessmentOfEntry } from './assessment';
import type { Judgement } from './contents';
import type { ListState } from './lists/state';
import { decodeVerdicts, NEEDS_READING } from './store/segment-index';
import { bodyIn, keptFromIn, linkKey, activeListings, type StoredListing, type StoredLink } from './store/records';
import { isIndexed, searchIndexes, read, type MatchedLines, type Indexed, type IndexMatch } from './store/search';

/** A segment, with what holds for all of its feed or list. Entries kept from before `cutoff` have aged out. */
export type Searched = Indexed & {
  feed: string;
  /** The feed in words. An imported package's entry names its file. */
  origin: (fileName?: string) => string;
  cutoff: number;
  isStale: boolean;
  list?: ListState & { name: string; meaning: Meaning | 'mixed' };
};

const MOST_LABELS = 8;
const MOST_NAMES = 5;

const keptLines = ({ segment, lines }: MatchedLines<Searched>) =>
  lines.filter((line) => keptFromIn(line) >= segment.cutoff);

/** All that one feed says of one value and port. `ids` are those of the objects that list it. */
type Listed = { segment: Searched; port?: number; ids: string[]; assessment: Assessment; currentUntil?: number };

/** A list's meaning is applied here, so that changing it takes effect at once. Context is labelled with the list's name. */
function assessmentIn(
  { origin, isStale, list }: Searched,
  entry: Judgement & { origin?: string },
  isExpired = false,
): Assessment {
  const listing = { origin: origin(entry.origin), isStale };
  if (!list) return assessmentOfEntry(entry, listing, isExpired);
  const { meaning, name, copiedAt } = list;
  const verdict = meaning === 'mixed' ? entry.verdict : meaning === 'context' ? 'unknown' : meaning;
  const labels = meaning === 'context' ? [name.replace(/^List of (?:known )?/i, '')] : entry.labels;
  const isContext = verdict === 'unknown' && !entry.isExploited && !isExpired;
  return assessmentOfEntry({ ...entry, verdict, labels }, { ...listing, copiedAt, isContext }, isExpired);
}

/** The worst entry that is still valid leads. With no entries left, the feed has withdrawn the value. */
function listedAs(segment: Searched, port: number | undefined, listings: StoredListing[]): Listed {
  const isExpired = ({ validUntil }: StoredListing) => validUntil !== undefined && validUntil <= Date.now();
  const [lead] = listings.toSorted(
    (a, b) => Number(isExpired(a)) - Number(isExpired(b)) || severityRank(a.verdict) - severityRank(b.verdict),
  );
  if (!lead) return { segment, port, ids: [], assessment: noReport(0) };
  const alike = listings.filter((each) => isExpired(each) === isExpired(lead));
  const worst = (side: 'inbound' | 'outbound') =>
    alike.flatMap((each) => each[side] ?? []).toSorted((a, b) => severityRank(a) - severityRank(b))[0];
  const labels = [...new Set(alike.flatMap((each) => each.labels))].slice(0, MOST_LABELS);
  const entry = { ...lead, inbound: worst('inbound'), outbound: worst('outbound'), labels };
  const assessment = assessmentIn(segment, entry, isExpired(lead));
  const currentUntil = isExpired(lead) ? undefined : lead.validUntil;
  // Only STIX objects have links.
  const ids = segment.list && !segment.list.accumulates ? [] : listings.map(({ id }) => id);
  return { segment, port, ids, assessment, currentUntil };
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
            active.filter((each) => each.port === port && (each.validFrom ?? 0) <= Date.now()),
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

/** What the index alone says of a key in one feed, if all its entries agree and none can have been revoked or have aged out. */
function fromIndex(places: IndexMatch<Searched>[]): Listed | undefined {
  const [first] = places;
  const [code = NEEDS_READING] = first?.codes ?? [];
  const isPlain = ({ segment, codes }: IndexMatch<Searched>) =>
    segment.oldest >= segment.cutoff && codes.every((each) => each === code);
  if (!first || code === NEEDS_READING || !places.every(isPlain)) return undefined;
  const { segment } = first;
  return { segment, ids: [], assessment: assessmentIn(segment, { labels: [], ...decodeVerdicts(code) }) };
}

function answersFor({ type, value, relation, range }: Candidate, all: Listed[] = []): LocalAnswer[] {
  return all
    .filter(({ segment }) => !(relation === 'parent' && segment.list?.isExactOnly))
    .map(({ segment, port, assessment, currentUntil }) => {
      const { listing } = assessment.facts;
      return {
        subject: bare({ type, value, port }),
        relation,
        variant: range ? `${segment.feed} ${range}` : segment.feed,
        assessment: range && listing ? { ...assessment, facts: { listing: { ...listing, range } } } : assessment,
        currentUntil,
      };
    });
}

/** The answers for each indicator, the closest first. Unless they are wanted `inFull`, they hold only what a headline needs. */
export async function match(
  segments: readonly Searched[],
  indicators: readonly Indicator[],
  inFull: boolean,
): Promise<{ answers: LocalAnswer[][]; isWhole: boolean }> {
  const withRanges = segments.filter(({ list }) => list?.rangeSizes.length);
  const sizes = distinctSizes(withRanges.flatMap(({ list }) => list?.rangeSizes ?? [])).toSorted(
    (a, b) => b.prefix - a.prefix,
  );
  const candidates = indicators.map((indicator) => [
    ...candidatesOf(indicator),
    // A wide range may reach over a private one.
    ...rangeCandidatesOf(indicator, sizes, (key) => isIndexed(withRanges, key)).filter(
      ({ value }) => !isReserved(value),
    ),
  ]);
  const listed = new Map<string, Listed[]>();
  const byKey = Map.groupBy(
    searchIndexes(segments, new Set(candidates.flat().map(({ key }) => key))),
    ({ key }) => key,
  );
  for (const [key, places] of inFull ? [] : byKey) {
    const plain = [...Map.groupBy(places, ({ segment }) => segment.feed).values()].map(fromIndex);
    if (plain.every((each) => each !== undefined)) listed.set(key, plain);
  }
  const { found, isWhole } = await read([...byKey].flatMap(([key, places]) => (listed.has(key) ? [] : places)));
  for (const [key, places] of Map.groupBy(found, (each) => each.key)) listed.set(key, listedIn(places));
  if (inFull) await addLinks(segments, [...listed.values()].flat());
  const answers = candidates.map((each) =>
    each.flatMap((candidate) => answersFor(candidate, listed.get(candidate.key))),
  );
  return { answers, isWhole };
}
