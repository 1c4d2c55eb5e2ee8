// The worker's harness with the further sources beside it.
import { startSources } from '../../../stand-in/sources.js';
import { indicatorOf } from '../harness.js';
import { test as base } from './lists.js';

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
  sources: async ({}, use) => {
    const sources = await startSources();
    await use(sources);
    sources.close();
  },
});

export const askOf = (asker, value, ...sources) =>
  asker.ask({ type: 'look-up', indicator: indicatorOf(value), action: 'click', sources });

/** One source's outcome on the value itself, or else on its host. */
export const outcomeOf = ({ findings }, id) => findings.find(({ source }) => source === id)?.outcome;

export const setOptions = async (worker, id, options) =>
  worker.change({ sources: { ...(await worker.ask({ type: 'status' })).settings.sources, [id]: options } });
