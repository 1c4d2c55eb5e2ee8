// Applies the next package that came from disk.
import { countActors, stage, withStaged } from './applying';
import { withReceipt, type Failure } from './state';
import { merge } from './store/segments';
import { deleteIncoming, readActors, readIncoming, readState, sweep, type Incoming } from './store/disk';
import { announce } from '@/lib/platform/messages/notices';
import { faultToReport, mayBeList, stageList, type Faulty, type Options } from './lists/copy';
import { readListState } from './lists/state';
import { announceEntries, commit, commitList, failureOf, report, unstored } from './work';

const LONGEST_ORIGIN = 60;

/** A file that is not STIX becomes a list of its own, and replaces an earlier file of the same name. */
async function applyList(
  { id, name, file }: Omit<Incoming, 'addedAt'>,
  asPackage: Faulty,
  options: Options,
): Promise<Failure | undefined> {
  const copy = await stageList(file, options);
  if ('fault' in copy) return { kind: 'bad-package', ...faultToReport(asPackage, copy) };
  const before = await readListState(`list:file ${name}`);
  options.signal.throwIfAborted();
  await commitList({ ...copy, id: before.id, file: before.file ?? { fileName: name }, copiedAt: Date.now() }, id);
  const receipt = { name, at: Date.now(), listed: copy.entries, unreadable: copy.skipped.unreadable };
  await commit('import', withReceipt(await readState('import'), receipt));
  return undefined;
}

async function apply({ id, name, file }: Incoming, signal: AbortSignal): Promise<Failure | undefined> {
  const onProgress = (share: number) => report('import', { stage: 'reading', name, share });
  onProgress(0);
  const staged = await stage('import', file, {
    keptFrom: Date.now(),
    origin: name.slice(0, LONGEST_ORIGIN),
    keepsTitles: true,
    onProgress,
    signal,
  });
  if ('fault' in staged)
    return mayBeList(staged)
      ? applyList({ id, name, file }, staged, { onProgress, signal })
      : { kind: 'bad-package', fault: staged.fault };
  const { listed, unreadable, actors } = staged;
  const before = await readState('import');
  const files = before.files && [
    ...new Set([...before.files, ...(staged.segments.length ? [name.slice(0, LONGEST_ORIGIN)] : [])]),
  ];
  const state = { ...withStaged(before, staged), files, syncedAt: Date.now() };
  signal.throwIfAborted();
  await commit('import', withReceipt(state, { name, at: Date.now(), listed, unreadable }), { actors, spent: id });
  announceEntries();
  return undefined;
}

async function refuse({ id, name }: Incoming, failure: Failure): Promise<void> {
  await deleteIncoming(id);
  await sweep();
  const receipt = { name, at: Date.now(), listed: 0, unreadable: 0, failure };
  await commit('import', withReceipt(await readState('import'), receipt)).catch(() => unstored.set('import', failure));
}

export async function importNext(signal: AbortSignal): Promise<void> {
  const [incoming] = await readIncoming();
  const failure = incoming && (await apply(incoming, signal).catch(failureOf));
  if (incoming && failure && !signal.aborted) await refuse(incoming, failure);
}

/** For a package that keeps stopping the worker. */
export async function refuseNext(): Promise<void> {
  const [incoming] = await readIncoming();
  if (incoming) await refuse(incoming, { kind: 'interrupted' });
}

/** Takes one STIX file's entries out of the imported packages. */
export async function removeImported(name: string): Promise<void> {
  const state = await readState('import');
  report('import', { stage: 'tidying' });
  const actors = (await readActors('import')).filter(({ origin }) => origin !== name);
  const rest = {
    segments: await merge(state.segments, 0, name),
    files: state.files?.filter((each) => each !== name),
    receipts: state.receipts.filter((receipt) => receipt.name.slice(0, LONGEST_ORIGIN) !== name),
  };
  // Without `tidiedAt`, the next tidying counts the entries again.
  await commit('import', { ...state, ...rest, actors: countActors(actors), tidiedAt: undefined }, { actors });
  announce('verdicts');
}
