// Applies the next package that came from disk.
import { stage, withStaged } from './applying';
import { withReceipt, type Failure } from './state';
import { deleteIncoming, readIncoming, readState, storeIncoming, sweep, type Incoming } from './store/disk';
import { announce } from '@/lib/platform/messages/notices';
import { commit, failureOf, report, unstored } from './work';

const MOST_TRIES = 3;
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

export async function importStep(signal: AbortSignal): Promise<void> {
  const [incoming] = await readIncoming();
  if (!incoming) return;
  const { id, name, tries } = incoming;
  // Counted first, so that a package that keeps stopping the worker comes to an end.
  const attempt = () => storeIncoming({ ...incoming, tries: tries + 1 }).then(() => apply(incoming, signal));
  const failure: Failure | undefined = tries < MOST_TRIES ? await attempt().catch(failureOf) : { kind: 'interrupted' };
  if (!failure || signal.aborted) return;
  await deleteIncoming(id);
  await sweep();
  const receipt = { name, at: Date.now(), listed: 0, unreadable: 0, failure };
  await commit('import', withReceipt(await readState('import'), receipt)).catch(() => unstored.set('import', failure));
}
