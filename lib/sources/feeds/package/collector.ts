// Sorts a package's objects into two groups. Listings are passed on in batches. Links and actors are kept until the
// end, and returned as the contents.
import type { Actor, Contents, Listing } from '../contents';
import { ACTOR_BYTES, createMemoryLimit, WAITING_BYTES } from './memory-limit';
import { readVerdict } from './verdict';
import { createLinkGraph } from './links';
import { VALUE_TYPES, listingsOf } from './listings';
import type { TimeSlicer } from './time-slicer';
import { dateOf, idOf, isRecord, isRevoked, MAX_NAME_LENGTH, textOf, textsOf, type StixObject } from './properties';

const BATCH_SIZE = 1000;
const MAX_ALIASES = 60;
const MAX_TRAITS = 12;

const isActorType = (type: unknown): boolean => type === 'threat-actor' || type === 'intrusion-set';

function readActor(object: StixObject): Actor | undefined {
  const name = textOf(object.name, MAX_NAME_LENGTH);
  if (!name) return undefined;
  const aliases = textsOf([object.aliases], MAX_ALIASES, MAX_NAME_LENGTH).filter((alias) => alias !== name);
  // STIX 2.0 keeps an actor's types in `labels`.
  const types = object.threat_actor_types ?? object.labels;
  const motives = [object.primary_motivation, object.secondary_motivations, object.personal_motivations];
  const actor: Actor = { name, aliases, traits: textsOf([types, ...motives], MAX_TRAITS, MAX_NAME_LENGTH) };
  const date = dateOf(object);
  if (date !== undefined) actor.date = date;
  if (isRevoked(object)) actor.isRevoked = true;
  return actor;
}

/** Work that can be paused after each step. A step may produce a listing. */
type Steps = Iterable<Listing | undefined>;

export function createCollector(onListings: (batch: Listing[]) => Promise<void>, slicer: TimeSlicer) {
  const contents: Contents = { links: [], actors: [], unreadable: 0 };
  const graph = createLinkGraph();
  const roomForActor = createMemoryLimit(ACTOR_BYTES);
  const roomToWait = createMemoryLimit(WAITING_BYTES);
  // An observable without a verdict may be only a detail of another object. It waits until the end, and is listed only
  // if something refers to it.
  const waiting: Listing[] = [];
  const waitingUnreadable: string[] = [];
  let batch: Listing[] = [];

  function* readListings(object: StixObject): Steps {
    const objectVerdict = readVerdict(object);
    const mustWait = object.type !== 'indicator' && !objectVerdict.isStated;
    let isRead = false;
    for (const listing of listingsOf(object, objectVerdict)) {
      isRead = true;
      if (mustWait && roomToWait(listing.id, listing.indicator.value, ...listing.labels)) waiting.push(listing);
      else yield listing;
    }
    if (isRead) return;
    const id = idOf(object.id) ?? '';
    if (mustWait && roomToWait(id)) waitingUnreadable.push(id);
    else contents.unreadable++;
  }

  function keepActor(object: StixObject): void {
    const actor = readActor(object);
    if (actor && roomForActor(actor.name, ...actor.aliases, ...actor.traits)) contents.actors.push(actor);
    else contents.unreadable++;
  }

  function classifyOne(object: StixObject, type: string): Steps {
    object.type = type;
    if (type === 'indicator' || VALUE_TYPES.has(type)) return readListings(object);
    // A nested bundle, or an indicator with a misspelled type, is counted as unreadable so that it is not lost
    // silently.
    if (type === 'bundle' || 'pattern' in object) contents.unreadable++;
    else if (isActorType(type)) keepActor(object);
    return graph.add(object);
  }

  function* classify(objects: unknown[]): Steps {
    for (const object of objects) {
      if (isRecord(object) && typeof object.type === 'string')
        yield* classifyOne(object, object.type.trim().toLowerCase());
      else contents.unreadable++;
      yield;
    }
  }

  function* resolveReferences(): Steps {
    for (const listing of waiting.splice(0)) yield graph.mentions(listing.id) ? listing : undefined;
    for (const id of waitingUnreadable) yield void (graph.mentions(id) && contents.unreadable++);
    for (const link of graph.links()) yield void (link && contents.links.push(link));
  }

  async function flushBatch(): Promise<void> {
    const full = batch;
    batch = [];
    // Yield first, so that the caller's work on the batch gets its own time slice and no batch is sent after an abort.
    await slicer.yieldToEventLoop();
    await onListings(full);
  }

  async function run(steps: Steps): Promise<void> {
    for (const listing of steps) {
      if (listing && batch.push(listing) === BATCH_SIZE) await flushBatch();
      if (slicer.shouldYield()) await slicer.yieldToEventLoop();
    }
  }

  return {
    take: (objects: unknown[]): Promise<void> => run(classify(objects)),
    async finish(): Promise<Contents> {
      await run(resolveReferences());
      if (batch.length) await flushBatch();
      return contents;
    },
  };
}
