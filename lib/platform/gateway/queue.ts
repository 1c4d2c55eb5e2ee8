// How many calls are made at once, and which go first.
import PQueue from 'p-queue';
import { keepAlive } from '@/lib/platform/keep-alive';

const CALLS_AT_ONCE = 4;
const BACKGROUND_AT_ONCE = 2;

const queues = new Map<string, PQueue>();

/** Each service has queues of its own, so a slow one holds up no other. */
function queueNamed(name: string, concurrency: number): PQueue {
  const queue = queues.get(name) ?? new PQueue({ concurrency });
  queues.set(name, queue);
  return queue;
}

/** Background work first waits in a narrow queue of its own, so it can never take every place that a hover could use. */
export const inBackground = <Result>(service: string, work: () => Promise<Result>): Promise<Result> =>
  queueNamed(`background ${service}`, BACKGROUND_AT_ONCE).add(work);

export const enqueue = <Result>(service: string, isUrgent: boolean, call: () => Promise<Result>): Promise<Result> =>
  queueNamed(service, CALLS_AT_ONCE)
    .add(call, { priority: Number(isUrgent) })
    .finally(keepAlive());

/**
 * Gives a function that lets equal requests share one piece of work. Whoever joins takes the shared result only if
 * `accepts` does, and otherwise does the work after all: a click must not inherit an automatic check's "budget spent".
 */
export function sharing<Result>() {
  const underWay = new Map<string, Promise<Result>>();
  return async function share(
    id: string,
    work: () => Promise<Result>,
    accepts: (result: Result) => boolean = () => true,
  ): Promise<Result> {
    for (let shared = underWay.get(id); shared; shared = underWay.get(id)) {
      const result = await shared;
      if (accepts(result)) return result;
    }
    const own = work().finally(() => underWay.delete(id));
    underWay.set(id, own);
    return own;
  };
}
