import { useState } from 'preact/hooks';
import { Failure } from '@/components/failure';
import { problemWords } from '@/components/problem-words';
import { counted, SOURCE_WORDS } from '@/components/words';
import type { Endpoint } from '@/lib/intel/model';
import type { Status, TestResult } from '@/lib/messages/replies';
import { send } from '@/lib/messages/send';
import { useAttempt } from '../use-reply';
import { Panel } from './fields';

function Results({ results }: { results: TestResult[] }) {
  const answered = results.filter(({ problem }) => !problem).length;
  return (
    <div role="status">
      <ul class="list">
        {results.map(({ source, problem }) => (
          <li key={source}>
            <span>{SOURCE_WORDS[source]}</span>
            <span class={problem ? 'result' : 'result works'}>
              {problem?.kind === 'not-in-plan' ? 'Not in your plan' : problem ? problemWords(problem, source) : 'Works'}
            </span>
          </li>
        ))}
      </ul>
      <p class="muted">
        The test spent {counted(answered, 'lookup')}. URL scans are not tried, since the service would visit the URL.
      </p>
    </div>
  );
}

export function ConnectionTest({ status: { usage, hasKey } }: { status: Status }) {
  const [results, setResults] = useState<TestResult[] | 'running'>();
  const { error, attempt } = useAttempt();
  async function test(): Promise<void> {
    setResults('running');
    try {
      setResults(await send({ type: 'test-connection' }));
    } catch (failure) {
      setResults(undefined);
      throw failure;
    }
  }
  const calls = Object.entries(usage.calls) as [Endpoint, number][];
  return (
    <Panel title="Connection">
      <div class="line">
        <button type="button" disabled={!hasKey || results === 'running'} onClick={() => attempt(test)}>
          {results === 'running' ? 'Testing…' : 'Test the connection'}
        </button>
        <span class="muted">
          {hasKey ? 'Costs up to 6 lookups, of values that say nothing about you.' : 'Needs an address and a key.'}
        </span>
      </div>
      <Failure error={error} />
      {Array.isArray(results) && <Results results={results} />}
      <p>
        <strong>Calls today</strong> <span class="muted">(UTC)</span>:{' '}
        {calls.map(([source, count]) => `${SOURCE_WORDS[source]} ${count}`).join(' · ') || 'none'}
      </p>
    </Panel>
  );
}
