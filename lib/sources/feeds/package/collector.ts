// Sorts a package's objects into listings, which are handed on in batches, and the contents, which are kept.
import type { Contents, Listing } from '../contents';
import { actorOf, isActorType } from './actor';
import { ACTOR_BYTES, allowance, WAITING_BYTES } from './allowance';
import { judge } from './judgement';
import { linkGraph } from './links';
import { BARE_TYPES, listingsOf } from './listings';
import type { Pace } from './pace';
import { idOf, isRecord, type StixObject } from './properties';

const BATCH_SIZE = 1000;

/** Work that can be paused at each step. A step may give a listing. */
type Steps = Iterable<Listing | undefined>;

export function collector(onListings: (batch: Listing[]) => Promise<void>, pace: Pace) {
  const contents: Contents = { links: [], actors: [], unreadable: 0 };
  const graph = linkGraph();
  const roomForActor = allowance(ACTOR_BYTES);
  const roomToWait = allowance(WAITING_BYTES);
  // An observable with no verdict may be a mere detail of another object. It waits to see if anything refers to it.
  const waiting: Listing[] = [];
  const waitingUnread: string[] = [];
  let batch: Listing[] = [];

  function* list(object: StixObject): Steps {
    const judgement = judge(object);
    const mustWait = object.type !== 'indicator' && !judgement.isStated;
    let isRead = false;
    for (const listing of listingsOf(object, judgement)) {
      isRead = true;
      if (mustWait && roomToWait(listing.id, listing.indicator.value, ...listing.labels)) waiting.push(listing);
      else yield listing;
    }
    if (isRead) return;
    const id = idOf(object.id) ?? '';
    if (mustWait && roomToWait(id)) waitingUnread.push(id);
    else contents.unreadable++;
  }

  function keepActor(object: StixObject): void {
    const actor = actorOf(object);
    if (actor && roomForActor(actor.name, ...actor.aliases, ...actor.traits)) contents.actors.push(actor);
    else contents.unreadable++;
  }

  function sortOne(object: StixObject, type: string): Steps {
    object.type = type;
    if (type === 'indicator' || BARE_TYPES.has(type)) return list(object);
    // A bundle within a bundle, or an indicator with a mistyped type, must not go missing without a word.
    if (type === 'bundle' || 'pattern' in object) contents.unreadable++;
    else if (isActorType(type)) keepActor(object);
    return graph.add(object);
  }

  function* sort(objects: unknown[]): Steps {
    for (const object of objects) {
      if (isRecord(object) && typeof object.type === 'string') yield* sortOne(object, object.type.trim().toLowerCase());
      else contents.unreadable++;
      yield;
    }
  }

  function* conclude(): Steps {
    for (const listing of waiting.splice(0)) yield graph.mentions(listing.id) ? listing : undefined;
    for (const id of waitingUnread) yield void (graph.mentions(id) && contents.unreadable++);
    for (const link of graph.links()) yield void (link && contents.links.push(link));
  }

  async function handOn(): Promise<void> {
    const full = batch;
    batch = [];
    // The caller's work on the batch gets a stretch of its own, and no batch follows an abort.
    await pace.rest();
    await onListings(full);
  }

  async function run(steps: Steps): Promise<void> {
    for (const listing of steps) {
      if (listing && batch.push(listing) === BATCH_SIZE) await handOn();
      if (pace.isDue()) await pace.rest();
    }
  }

  return {
    take: (objects: unknown[]): Promise<void> => run(sort(objects)),
    async finish(): Promise<Contents> {
      await run(conclude());
      if (batch.length) await handOn();
      return contents;
    },
  };
}
