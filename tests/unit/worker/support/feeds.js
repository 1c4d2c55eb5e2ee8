import { assessmentOf, listingOf } from '@/lib/intel/findings';

export const statusOf = async (worker, feed) =>
  (await worker.ask({ type: 'feeds' })).find((each) => each.feed === feed);

export async function setFeed(worker, feed, changes) {
  const { feeds } = (await worker.ask({ type: 'status' })).settings;
  await worker.change({ feeds: { ...feeds, [feed]: { ...feeds[feed], ...changes } } });
  await worker.settle();
}

/** What the feeds say of a value. It makes no call. */
export const listingsOf = async (worker, text) =>
  (await worker.lookUp(text, 'known')).findings
    .filter(listingOf)
    .map((each) => ({ ...assessmentOf(each), ...listingOf(each) }));

export const packagesAsked = (service, feed) =>
  service.log
    .filter(({ path }) => path.endsWith(`/stix/${feed}`))
    .map(({ parameters }) => parameters.mode ?? parameters.time);

/** Turns the IOC feed on with these STIX objects as its full package. */
export async function listInFeed(worker, service, objects, changes) {
  service.publish('ioc', 'full', objects);
  service.publish('ioc', 'any', []);
  await setFeed(worker, 'ioc', { isOn: true, ...changes });
}
