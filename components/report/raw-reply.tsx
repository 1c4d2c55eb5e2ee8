import { useState } from 'preact/hooks';
import { CopyButton } from '@/components/ui/copy-button';
import { Failure } from '@/components/ui/failure';

/** Laying out more than this would stall the page. Copy still takes all of it. */
const MOST_SHOWN = 100_000;

export function RawReply({ name, load }: { name: string; load: () => Promise<string | undefined> }) {
  const [state, setState] = useState<{ raw?: string; pretty?: string; error?: string }>({});
  async function show(): Promise<void> {
    try {
      const raw = await load();
      setState({ raw, pretty: JSON.stringify(JSON.parse(raw ?? ''), null, 2) });
    } catch {
      setState({ error: 'The reply is no longer in the cache. Refresh the card to get it again.' });
    }
  }
  const { raw, pretty, error } = state;
  return (
    <details class="panel raw" onToggle={(event) => event.currentTarget.open && void show()}>
      <summary>Raw reply: {name}</summary>
      <Failure error={error} />
      {raw && pretty && (
        <div class="stack">
          <div class="line">
            <CopyButton label="Copy the reply" text={raw} />
            {pretty.length > MOST_SHOWN && <span class="muted">Only its start is shown here.</span>}
          </div>
          <pre class="listing" tabIndex={0}>
            {pretty.slice(0, MOST_SHOWN)}
          </pre>
        </div>
      )}
    </details>
  );
}
