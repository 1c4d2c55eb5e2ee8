// Who and what a package ties its values to. Objects come in any order, so names are looked up only at the end.
import type { Link } from '../contents';
import { allowance, LINK_BYTES } from './allowance';
import { BARE_TYPES } from './listings';
import { idOf, isRevoked, listOf, LONGEST_NAME, textOf, type StixObject } from './properties';

const MOST_NAMES = 5;
// More than are shown, since some ids turn out to have no object.
const MOST_TIES_OF_A_KIND = 10;

type Kind = 'indicator' | 'bare' | 'actor' | 'malware' | 'tool' | 'operation' | 'report';

const KINDS = new Map<unknown, Kind>([
  ['indicator', 'indicator'],
  ...[...BARE_TYPES].map((type) => [type, 'bare'] as const),
  ['threat-actor', 'actor'],
  ['intrusion-set', 'actor'],
  ['malware', 'malware'],
  ['tool', 'tool'],
  ['campaign', 'operation'],
  ['infrastructure', 'operation'],
  ['report', 'report'],
]);

const OF_A_VALUE: Kind[] = ['actor', 'malware', 'tool', 'operation', 'report'];
/** What each kind leads on to. A tool leads nowhere: too many actors use the same ones. */
const LEADS_TO: Partial<Record<Kind, Kind[]>> = {
  indicator: OF_A_VALUE,
  bare: OF_A_VALUE,
  malware: ['actor'],
  operation: ['actor', 'malware'],
  report: ['actor'],
};

const kindOf = (id: string): Kind | undefined => KINDS.get(id.slice(0, id.indexOf('--')));
const only = (ids: string[], ...kinds: Kind[]) => ids.filter((id) => kinds.includes(kindOf(id)!));

export function linkGraph() {
  const names = new Map<string, string>();
  const ties = new Map<string, string[]>();
  const mentioned = new Set<string>();
  const allow = allowance(LINK_BYTES);
  let isFull = false;

  function hasRoom(...texts: string[]): boolean {
    isFull = !allow(...texts);
    return !isFull;
  }

  function tie(from: string, to: string): void {
    const kind = kindOf(from);
    if (kind === 'bare' && !mentioned.has(from) && hasRoom(from)) mentioned.add(from);
    const toKind = kindOf(to);
    if (!kind || !toKind || !LEADS_TO[kind]?.includes(toKind)) return;
    const tied = ties.get(from) ?? [];
    if (tied.includes(to) || only(tied, toKind).length >= MOST_TIES_OF_A_KIND) return;
    // Unlike push, concat leaves no spare room in each of these many short lists.
    if (hasRoom(from, to)) ties.set(from, tied.concat(to));
  }

  function tieBoth(one: string | undefined, other: string | undefined): void {
    if (!one || !other) return;
    tie(one, other);
    tie(other, one);
  }

  /** Yields after each reference, so that the reader can pause within a long report. */
  function* add(object: StixObject): Generator<undefined> {
    if (isRevoked(object)) return;
    if (object.type === 'relationship') tieBoth(idOf(object.source_ref), idOf(object.target_ref));
    const id = idOf(object.id);
    const name = KINDS.has(object.type) && textOf(object.name, LONGEST_NAME);
    if (id && name && hasRoom(id, name)) names.set(id, name);
    if (object.type !== 'report') return;
    for (const ref of listOf(object.object_refs)) yield void tieBoth(id, idOf(ref));
  }

  const namesOf = (ids: string[]) => [...new Set(ids.flatMap((id) => names.get(id) ?? []))].slice(0, MOST_NAMES);
  const onFrom = (ids: string[]) => ids.flatMap((id) => ties.get(id) ?? []);

  function linkOf(id: string, tied: string[]): Link | undefined {
    const related = [...tied, ...onFrom(only(tied, 'malware', 'operation'))];
    const inReports = only(tied, 'report');
    const relatedActors = namesOf(only(related, 'actor'));
    // A report may speak of several actors, so it is the weaker word on whose value this is.
    const actors = relatedActors.length ? relatedActors : namesOf(onFrom(inReports));
    const link = { id, actors, malware: namesOf(only(related, 'malware', 'tool')), reports: namesOf(inReports) };
    return link.actors.length || link.malware.length || link.reports.length ? link : undefined;
  }

  /** Uses the graph up, so that it and the links are not both held whole. */
  function* links(): Generator<Link | undefined> {
    for (const [id, tied] of ties) {
      if (LEADS_TO[kindOf(id)!] !== OF_A_VALUE) continue;
      ties.delete(id);
      yield linkOf(id, tied);
    }
  }

  /** Once references have been dropped, any id may have been among them. */
  const mentions = (id: string): boolean => isFull || mentioned.has(id);

  return { add, links, mentions };
}
