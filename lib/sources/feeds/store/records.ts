// Stores one entry as a line of text with four fields: the key, the start of its retention, its index code, and the
// rest as JSON. A search or a merge then parses only the lines that it needs.
import { fingerprint } from '@/lib/intel/indicator';
import type { Judgement, Link, Listing } from '../contents';
import { encodeVerdicts, NEEDS_READING } from './segment-index';

/**
 * `id` is a fingerprint of the STIX id. `isSpent` is set on a revocation once the object that it revokes has been
 * found. It then removes no other object.
 */
export type StoredListing = Omit<Listing, 'indicator'> & {
  port?: number;
  origin?: string;
  isSpent?: boolean;
};
export type StoredLink = Omit<Link, 'id'> & { origin?: string };

/**
 * How many objects are kept for one value. Without a limit, they would pile up in a feed that gives a value a new id
 * every hour.
 */
const MAX_OBJECTS_PER_VALUE = 4;

const lineOf = (key: string, keptFrom: number, body: StoredListing | StoredLink) =>
  [
    key,
    Math.floor(keptFrom / 1000),
    'verdict' in body ? encodeVerdicts(body) : NEEDS_READING,
    JSON.stringify(body),
  ].join('\t');

export const listingLine = (
  { indicator: { value, port }, id, ...rest }: Listing,
  keptFrom: number,
  origin?: string,
): string => lineOf(value, keptFrom, { id: fingerprint(id), port, origin, ...rest } satisfies StoredListing);

/** An entry of a list, which has no objects to revoke. `key` is its value, or the key of its range. */
export const entryLine = (
  key: string,
  entry: Judgement & { port?: number },
  serial: number,
  keptFrom: number,
): string => lineOf(key, keptFrom, { id: serial.toString(32), ...entry });

/** No indicator begins with `#`. */
export const linkKey = (shortId: string): string => `#${shortId}`;
export const isLinkKey = (key: string): boolean => key.startsWith('#');
export const linkLine = ({ id, ...names }: Link, keptFrom: number, origin?: string): string =>
  lineOf(linkKey(fingerprint(id)), keptFrom, { ...names, origin });

export const keyIn = (line: string): string => line.slice(0, line.indexOf('\t'));
export const keptFromIn = (line: string): number => Number.parseInt(line.slice(line.indexOf('\t') + 1), 10) * 1000;
export const bodyIn = <Body>(line: string): Body => JSON.parse(line.slice(line.indexOf('\t{') + 1));
export const originIn = (line: string): string | undefined =>
  line.includes('"origin"') ? bodyIn<StoredListing>(line).origin : undefined;
export const codeIn = (line: string): number =>
  Number.parseInt(line.slice(line.indexOf('\t', line.indexOf('\t') + 1) + 1), 10);

type Version = { body: StoredListing; keptFrom: number; date: number };

/** The latest version of each object that lists one value, the newest first. Packages may come in any order. */
function latestVersions(lines: readonly string[]): Version[] {
  const versions = lines
    .map((line) => {
      const [body, keptFrom] = [bodyIn<StoredListing>(line), keptFromIn(line)];
      return { body, keptFrom, date: body.date ?? keptFrom };
    })
    .toSorted(
      (a, b) =>
        b.date - a.date ||
        b.keptFrom - a.keptFrom ||
        Number(b.body.isRevoked ?? false) - Number(a.body.isRevoked ?? false),
    );
  const latest = new Map<string, Version>();
  for (const version of versions) {
    const name = `${version.body.id} ${version.body.port}`;
    const newer = latest.get(name);
    if (!newer) latest.set(name, version);
    else if (newer.body.isRevoked && (!version.body.isRevoked || version.body.isSpent)) newer.body.isSpent = true;
  }
  return [...latest.values()];
}

/** Takes the lines of one key, and removes those that can never affect a result again. */
export function compactLines(lines: readonly string[]): string[] {
  const key = keyIn(lines[0] ?? '');
  if (isLinkKey(key))
    return [...new Set(lines)].toSorted((a, b) => keptFromIn(b) - keptFromIn(a)).slice(0, MAX_OBJECTS_PER_VALUE);
  // Each imported file keeps its own lines, so that removing another file takes nothing from it.
  const byOrigin = [...Map.groupBy(lines, originIn).values()];
  if (byOrigin.length > 1) return byOrigin.flatMap(compactLines);
  const versions = latestVersions(lines);
  const some = (isRevoked: boolean) =>
    versions.filter(({ body }) => Boolean(body.isRevoked) === isRevoked).slice(0, MAX_OBJECTS_PER_VALUE);
  return [...some(false), ...some(true)].map(({ body, keptFrom }) => lineOf(key, keptFrom, body));
}

/**
 * Returns the listings of a value that are still in effect, the newest first. A revocation of an object that we never
 * had is treated as a revocation of the value itself, but only of what its own file lists.
 */
export function activeListings(lines: readonly string[]): StoredListing[] {
  const versions = latestVersions(lines);
  const valueRevocations = versions.filter(({ body }) => body.isRevoked && !body.isSpent);
  return versions
    .filter(
      ({ body, date }) =>
        !body.isRevoked &&
        !valueRevocations.some(
          (each) => each.body.port === body.port && each.body.origin === body.origin && each.date >= date,
        ),
    )
    .map(({ body }) => body);
}
