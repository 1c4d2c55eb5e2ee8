// Applies what the user changed on one screen to the settings as they are stored now, which another tab may have changed.
import { isRecord } from '@/lib/platform/storage/store';
import type { Settings } from './schema';

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** A site rule is known by its origin, a link by its name, and any other entry by itself. */
const idOf = (entry: unknown) => (isRecord(entry) ? (entry.origin ?? entry.name) : entry);
const byId = (entries: unknown[]) => new Map(entries.map((entry) => [idOf(entry), entry]));
const membersOf = (record: object) => new Map<unknown, unknown>(Object.entries(record));

type Members = Map<unknown, unknown>;

function mergeMembers(stored: Members, seen: Members, wanted: Members): [unknown, unknown][] {
  return [...new Set([...wanted.keys(), ...stored.keys()])].flatMap((id) => {
    const value = merge(stored.get(id), seen.get(id), wanted.get(id));
    return value === undefined ? [] : [[id, value]];
  });
}

function merge(stored: unknown, seen: unknown, wanted: unknown): unknown {
  if (isSame(seen, wanted)) return stored;
  if (Array.isArray(stored) && Array.isArray(wanted))
    return mergeMembers(byId(stored), byId(Array.isArray(seen) ? seen : []), byId(wanted)).map(([, entry]) => entry);
  if (isRecord(stored) && isRecord(wanted))
    return Object.fromEntries(
      mergeMembers(membersOf(stored), membersOf(isRecord(seen) ? seen : {}), membersOf(wanted)),
    );
  return wanted;
}

/**
 * `seen` holds the lists and records as the screen showed them before the change. Only the entries that differ from it
 * are written. A single value, and a field that is not in `seen`, is written whole.
 */
export function mergeChanges(stored: Settings, seen: Partial<Settings>, changes: Partial<Settings>): Partial<Settings> {
  const names = Object.keys(changes) as (keyof Settings)[];
  return Object.fromEntries(
    names.map((name) => [
      name,
      typeof seen[name] === 'object' ? merge(stored[name], seen[name], changes[name]) : changes[name],
    ]),
  );
}
