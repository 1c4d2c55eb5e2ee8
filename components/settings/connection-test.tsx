import { useState } from 'preact/hooks';
import { counted } from '@/lib/intel/counted';
import { Failure } from '@/components/ui/failure';
import { problemWords } from '@/components/ui/problem-words';
import type { Status } from '@/lib/features/settings/status';
import { send, type ReplyTo } from '@/lib/platform/messages/send';
import { useAttempt } from '@/components/ui/use-reply';
import { Panel } from './fields';

const UNSAVED = 'The address or key above is not saved, so it cannot be tested yet. Save it first.';

type TestResult = ReplyTo<'check-key'>;

function resultWords({ problem, isWithheld }: TestResult): string {
  if (isWithheld) return 'Not tried. All the example values are in your own domains or networks.';
  return problem?.kind === 'not-in-plan' ? 'Not in your plan' : problem ? problemWords(problem) : 'Works';
}

const works = ({ problem, isWithheld }: TestResult) => !problem && !isWithheld;

/** What results depend on. They are hidden once it has changed, in whichever tab. */
const conditionsOf = ({ connectionId, settings }: Status) =>
  JSON.stringify([connectionId, settings.ownDomains, settings.ownNetworks]);

type Tested = ReplyTo<'test-connection'> & { at: Date; conditions: string };

function Results({ results, hasStoppedEarly, at }: Tested) {
  return (
    <div role="status">
      <ul class="list">
        {results.map((result) => (
          <li key={result.name}>
            <span>{result.name}</span>
            <span class={works(result) ? 'result works' : 'result'}>{resultWords(result)}</span>
          </li>
        ))}
      </ul>
      <p class="muted">
        Tested on {at.toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })}. The test spent{' '}
        {counted(results.filter(works).length, 'lookup')}.{' '}
        {hasStoppedEarly
          ? 'The others were not tried, because they would fail in the same way.'
          : 'URL scans are not tried, because the service would visit the URL.'}
      </p>
    </div>
  );
}

/** `isUnsaved` says that the form shows another address or key than the stored one, which is all that can be tested. */
type Props = { status: Status; isUnsaved: boolean; onTest: () => void };

export function ConnectionTest({ status, isUnsaved, onTest }: Props) {
  const { usage, hasKey } = status;
  const [tested, setTested] = useState<Tested | 'running'>();
  const [isRefused, setRefused] = useState(false);
  const { error, attempt } = useAttempt();
  async function test(): Promise<void> {
    setRefused(isUnsaved);
    if (isUnsaved) return;
    onTest();
    setTested('running');
    try {
      // This page may not yet have heard of a change that the test will use.
      const conditions = conditionsOf(await send({ type: 'status' }));
      setTested({ ...(await send({ type: 'test-connection' })), at: new Date(), conditions });
    } catch (failure) {
      setTested(undefined);
      throw failure;
    }
  }
  // The first run is one step, and there is nothing to test before it.
  if (!hasKey && !isUnsaved && !usage.calls.length) return null;
  return (
    <Panel title="Connection">
      <div class="line">
        <button type="button" disabled={!(hasKey || isUnsaved) || tested === 'running'} onClick={() => attempt(test)}>
          {tested === 'running' ? 'Testing…' : 'Test the connection'}
        </button>
        <span class={isUnsaved && isRefused ? 'error' : 'muted'} role={isUnsaved && isRefused ? 'alert' : undefined}>
          {isUnsaved
            ? UNSAVED
            : hasKey
              ? 'Costs up to 6 lookups. Only example values are sent.'
              : 'Needs an address and a key.'}
        </span>
      </div>
      <Failure error={error} />
      {typeof tested === 'object' && tested.conditions === conditionsOf(status) && !isUnsaved && (
        <Results {...tested} />
      )}
      <p>
        <strong>Calls today</strong> <span class="muted">(UTC)</span>:{' '}
        {usage.calls.map(({ name, count }) => `${name} ${count}`).join(' · ') || 'none'}
      </p>
    </Panel>
  );
}
