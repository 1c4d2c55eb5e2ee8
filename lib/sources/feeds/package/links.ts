// Links a package's values to actors, malware and reports. Objects can come in any order, so names are looked up only
// at the end.
import type { Link } from '../contents';
import { createMemoryLimit, LINK_BYTES } from './memory-limit';
import { VALUE_TYPES } from './listings';
import { idOf, isRevoked, listOf, MAX_NAME_LENGTH, textOf, type StixObject } from './properties';

const MAX_NAMES = 5;
// This is more than `MAX_NAMES`, because some ids turn out to have no object.
const MAX_EDGES_PER_KIND = 10;

type Kind = 'indicator' | 'value' | 'actor' | 'malware' | 'tool' | 'operation' | 'report';

const KINDS = new Map<unknown, Kind>([
  ['indicator', 'indicator'],
  ...[...VALUE_TYPES].map((type) => [type, 'value'] as const),
  ['threat-actor', 'actor'],
  ['intrusion-set', 'actor'],
  ['malware', 'malware'],
  ['tool', 'tool'],
  ['campaign', 'operation'],
  ['infrastructure', 'operation'],
  ['report', 'report'],
]);

const KINDS_LINKED_TO_VALUES: Kind[] = ['actor', 'malware', 'tool', 'operation', 'report'];
/** The kinds that each kind can have an edge to. A tool has no edges, because too many actors use the same tools. */
const EDGE_KINDS: Partial<Record<Kind, Kind[]>> = {
  indicator: KINDS_LINKED_TO_VALUES,
  value: KINDS_LINKED_TO_VALUES,
  malware: ['actor'],
  operation: ['actor', 'malware'],
  report: ['actor'],
};

const kindOf = (id: string): Kind | undefined => KINDS.get(id.slice(0, id.indexOf('--')));
const ofKind = (ids: string[], ...kinds: Kind[]) => ids.filter((id) => kinds.includes(kindOf(id)!));

export function createLinkGraph() {
  const names = new Map<string, string>();
  const edges = new Map<string, string[]>();
  const mentioned = new Set<string>();
  const allow = createMemoryLimit(LINK_BYTES);
  let isFull = false;

  function hasRoom(...texts: string[]): boolean {
    isFull = !allow(...texts);
    return !isFull;
  }

  function addEdge(from: string, to: string): void {
    const kind = kindOf(from);
    if (kind === 'value' && !mentioned.has(from) && hasRoom(from)) mentioned.add(from);
    const toKind = kindOf(to);
    if (!kind || !toKind || !EDGE_KINDS[kind]?.includes(toKind)) return;
    const targets = edges.get(from) ?? [];
    if (targets.includes(to) || ofKind(targets, toKind).length >= MAX_EDGES_PER_KIND) return;
    // Unlike `push`, `concat` allocates no unused space, which matters because there are many short lists.
    if (hasRoom(from, to)) edges.set(from, targets.concat(to));
  }

  function addEdgesBothWays(one: string | undefined, other: string | undefined): void {
    if (!one || !other) return;
    addEdge(one, other);
    addEdge(other, one);
  }

  /** Yields after each reference, so that the reader can pause within a long report. */
  function* add(object: StixObject): Generator<undefined> {
    if (isRevoked(object)) return;
    if (object.type === 'relationship') addEdgesBothWays(idOf(object.source_ref), idOf(object.target_ref));
    const id = idOf(object.id);
    const name = KINDS.has(object.type) && textOf(object.name, MAX_NAME_LENGTH);
    if (id && name && hasRoom(id, name)) names.set(id, name);
    if (object.type !== 'report') return;
    for (const ref of listOf(object.object_refs)) yield void addEdgesBothWays(id, idOf(ref));
  }

  const namesOf = (ids: string[]) => [...new Set(ids.flatMap((id) => names.get(id) ?? []))].slice(0, MAX_NAMES);
  const targetsOf = (ids: string[]) => ids.flatMap((id) => edges.get(id) ?? []);

  function linkOf(id: string, targets: string[]): Link | undefined {
    const related = [...targets, ...targetsOf(ofKind(targets, 'malware', 'operation'))];
    const inReports = ofKind(targets, 'report');
    const relatedActors = namesOf(ofKind(related, 'actor'));
    // A report may describe several actors, so its actors are used only if no relationship names one.
    const actors = relatedActors.length ? relatedActors : namesOf(targetsOf(inReports));
    const link = { id, actors, malware: namesOf(ofKind(related, 'malware', 'tool')), reports: namesOf(inReports) };
    return link.actors.length || link.malware.length || link.reports.length ? link : undefined;
  }

  /** Deletes the edges as it goes, so that the full graph and all the links are never in memory together. */
  function* links(): Generator<Link | undefined> {
    for (const [id, targets] of edges) {
      if (EDGE_KINDS[kindOf(id)!] !== KINDS_LINKED_TO_VALUES) continue;
      edges.delete(id);
      yield linkOf(id, targets);
    }
  }

  /**
   * Whether any object refers to this id. After the memory limit has dropped some references, any id could be one of
   * them, so the answer is always true.
   */
  const mentions = (id: string): boolean => isFull || mentioned.has(id);

  return { add, links, mentions };
}
