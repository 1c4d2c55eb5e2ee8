export const statusOf = async (worker, feed) =>
  (await worker.ask({ type: 'feeds' })).find((each) => each.feed === feed);

export async function setFeed(worker, feed, changes) {
  const { feeds } = (await worker.ask({ type: 'status' })).settings;
  await worker.change({ feeds: { ...feeds, [feed]: { ...feeds[feed], ...changes } } });
  await worker.settle();
}

/** What the feeds say of a value. It makes no call. */
export const hitsOf = async (worker, text) => (await worker.lookUp(text, 'known')).hits ?? [];

export const packagesAsked = (service, feed) =>
  service.log
    .filter(({ path }) => path.endsWith(`/stix/${feed}`))
    .map(({ parameters }) => parameters.mode ?? parameters.time);
