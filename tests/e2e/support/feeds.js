import { expect } from '@playwright/test';

export const statusOf = async (loupe, feed) => (await loupe.ask({ type: 'feeds' })).find((each) => each.feed === feed);

export const settlesAt = (loupe, feed, wanted) =>
  expect.poll(() => statusOf(loupe, feed), { timeout: 30_000, intervals: [50, 100, 200] }).toMatchObject(wanted);

export async function setFeed(loupe, feed, changes) {
  const { feeds } = (await loupe.ask({ type: 'status' })).settings;
  await loupe.change({ feeds: { ...feeds, [feed]: { ...feeds[feed], ...changes } } });
}

export const syncNow = (loupe, feed) => loupe.ask({ type: 'command-feed', feed, command: 'sync' });

/** What the feeds say of a value, as `feed relation`. It makes no call, and the worker works out the type. */
export async function listingsOf(loupe, value) {
  const { findings } = await loupe.ask({ type: 'look-up', indicator: { type: 'domain', value }, action: 'known' });
  return findings.filter(({ source }) => source === 'feeds').map(({ variant, relation }) => `${variant} ${relation}`);
}

export const importIn = (page, name, content) =>
  page
    .getByLabel('Import a package')
    .setInputFiles({ name, mimeType: 'application/zip', buffer: Buffer.from(content) });

export const packagesAsked = (service, feed) =>
  service.log
    .filter(({ path }) => path.endsWith(`/stix/${feed}`))
    .map(({ parameters }) => parameters.mode ?? parameters.time);

/** The segments whose blocks are on disk, whether a feed names them or not. */
export const segmentsOnDisk = (loupe) =>
  loupe.optionsPage.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await done(indexedDB.open('feeds'));
    const keys = await done(database.transaction('records').objectStore('records').getAllKeys());
    database.close();
    return new Set(keys.filter(([kind]) => kind === 'block').map(([, id]) => id)).size;
  });
