// Applies the next package that came from disk.
import { stage, withStaged } from './applying';
import { withReceipt, type Failure } from './state';
import { deleteIncoming, readIncoming, readState, sweep, type Incoming } from './store/disk';
import { announce } from '@/lib/platform/messages/notices';
import { commit, failureOf, report, unstored } from './work';

const LONGEST_ORIGIN = 60;

async function apply({ id, name, file }: Incoming, signal: AbortSignal): Promise<Failure | undefined> {
  const onProgress = (share: number) => report('import', { stage: 'reading', name, share });
  onProgress(0);
  const staged = await stage('import', file, {
    keptFrom: Date.now(),
    origin: name.slice(0, LONGEST_ORIGIN),
    onProgress,
    signal,
  });
  if ('fault' in staged) return { kind: 'bad-package', fault: staged.fault };
  const { listed, unreadable, actors } = staged;
  const state = { ...withStaged(await readState('import'), staged), syncedAt: Date.now() };
  signal.throwIfAborted();
  await commit('import', withReceipt(state, { name, at: Date.now(), listed, unreadable }), { actors, spent: id });
  announce('verdicts');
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
