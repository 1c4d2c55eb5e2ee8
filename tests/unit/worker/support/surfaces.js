// Reads a value's verdict the way that each of the product's surfaces does.
import { lineOf } from '@/components/card/line';
import { createDraft, keepList } from '@/lib/features/lists/editing';
import { headline } from '@/lib/intel/headline';
import { keyOf } from '@/lib/intel/indicator';
import { indicatorOf, MINUTE } from '../harness.js';

const CONSOLE = 'https://soc.example.org';
export const LOOKUP = { mode: 'lookup', scans: false };

const isAbout = (value) => (indicator) => keyOf(indicator) === keyOf(indicatorOf(value));

export const onCard = async (worker, value) => headline((await worker.lookUp(value, 'known')).findings, Date.now());

/** A Console tab that shows these values. */
export async function openConsole(worker, values) {
  await worker.setLevel(CONSOLE, 'console');
  const tabId = 7;
  const frame = worker.frame(`${CONSOLE}/`, {
    tabId,
    answer: ({ type }) =>
      type === 'list-finds' && {
        entries: values.map((value) => ({ indicator: indicatorOf(value), count: 1, isLinkOnly: false })),
      },
  });
  await frame.ask({ type: 'greet' });
  await worker.settle();
  return {
    ...frame,
    markOf: async (value) => (await frame.ask({ type: 'peek', indicators: [indicatorOf(value)] }))[0] ?? undefined,
    inPopup: async (value) =>
      (await worker.ask({ type: 'page-finds', tabId, most: 200 })).rows.find(({ indicator }) =>
        isAbout(value)(indicator),
      ).headline,
  };
}

export async function saveList(worker, values) {
  const entries = values.map((value) => ({ indicator: indicatorOf(value), count: 1, sources: [] }));
  const id = await createDraft('Incident', { entries, remarks: [] });
  await keepList(id);
  const rows = async () => (await worker.ask({ type: 'list-rows', id, block: 0 })).rows;
  const lines = async () => (await rows()).map(({ row, findings, failures }) => lineOf(row, findings, failures));
  return {
    id,
    rows,
    /** What the table, the ticket and the exports are made of. */
    lines,
    lineOf: async (value) => (await lines()).find(({ indicator }) => isAbout(value)(indicator)),
    async check(choice = LOOKUP) {
      await worker.ask({ type: 'check-list', id, choice, most: 1000 });
      await worker.advance(MINUTE);
    },
  };
}

export const inFiles = async (worker) =>
  (await worker.ask({ type: 'files' })).map(({ findings }) => headline(findings, Date.now()));

export const inHistory = async (worker, value) =>
  (await worker.ask({ type: 'history', text: '', most: 100 })).rows.find(({ indicator }) => isAbout(value)(indicator));
