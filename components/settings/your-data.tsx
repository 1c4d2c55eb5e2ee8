// Settings in and out, the log of what was sent, and erasing it all.
import { useState } from 'preact/hooks';
import { counted } from '@/lib/intel/counted';
import { Failure } from '@/components/ui/failure';
import { sentLogCsv } from '@/lib/features/lists/export/files';
import type { Status } from '@/lib/features/settings/status';
import { messageOf, send } from '@/lib/platform/messages/send';
import { textOf } from '@/lib/platform/text';
import { changesIn, readSettingsFile, type Transfer } from '@/lib/platform/settings/transfer';
import { download } from '@/components/ui/download';
import { useAttempt } from '@/components/ui/use-reply';
import { Panel } from './fields';
import { importWarnings, takesAddress } from './import-warnings';
import { aboutSettings, useStatusLine, type Topic } from './use-status-line';

const LARGEST_FILE_BYTES = 5e6;

const aboutLog: Topic = ({ usage }) => usage.calls;

function ImportQuestion({ file, status }: { file: Transfer; status: Status }) {
  const warnings = importWarnings(file, status);
  return (
    <div>
      <p>This replaces your settings.{warnings.length > 0 && ' Check these changes first:'}</p>
      {warnings.length > 0 && (
        <ul class="changes">
          {warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

export function YourData({ status, onErased }: { status: Status; onErased: () => void }) {
  const [asking, setAsking] = useState<Transfer | 'erase'>();
  const said = useStatusLine(status);
  const { error, attempt } = useAttempt();
  const act = (work: () => Promise<void> | void) =>
    attempt(() => {
      setAsking(undefined);
      said.clear();
      return work();
    });
  const say = async (text: string, topic = aboutSettings) => said.say(text, topic, await send({ type: 'status' }));

  async function saveSettings(): Promise<void> {
    download('IOC Loupe settings', 'json', 'application/json', await send({ type: 'export-settings' }));
    await say('Exported, without the key and without subscriptions that need a secret.');
  }
  async function saveLog(): Promise<void> {
    const log = await send({ type: 'sent-log' });
    download('IOC Loupe sent', 'csv', 'text/csv', sentLogCsv(log));
    await say(`Exported ${counted(log.length, 'line')}.`, aboutLog);
  }
  async function read(file: File): Promise<void> {
    try {
      if (file.size > LARGEST_FILE_BYTES) throw new Error('It is too large to be a settings file.');
      setAsking(readSettingsFile(textOf(new Uint8Array(await file.arrayBuffer()))));
    } catch (failure) {
      throw new Error(`${file.name} was not imported. ${messageOf(failure)}`, { cause: failure });
    }
  }
  async function importFile(file: Transfer): Promise<void> {
    // With `seen`, the import does only what the user was told, even if another tab has just changed something.
    await send({ type: 'change-settings', changes: changesIn(file, status.own), seen: status.own });
    if (file.address && takesAddress(status)) await send({ type: 'connect', address: file.address, key: '' });
    if (file.subscriptions && !status.policy.lockSubscriptions)
      await send({ type: 'subscribe', lists: file.subscriptions });
    await say('Imported.');
  }
  async function erase(): Promise<void> {
    await send({ type: 'erase' });
    onErased();
    await say('Everything has been erased.');
  }
  function onPick(input: HTMLInputElement): void {
    const [file] = input.files ?? [];
    if (file) act(() => read(file));
    input.value = '';
  }
  return (
    <Panel
      id="data"
      title="Your data"
      about="The log lists each call of the last 90 days: what was sent, which action caused it, and how it ended."
    >
      <div class="line">
        <button type="button" onClick={() => act(saveSettings)}>
          Export settings
        </button>
        <label class="picker">
          Import settings
          <input type="file" accept=".json" title="" onChange={(event) => onPick(event.currentTarget)} />
        </label>
        <button type="button" onClick={() => act(saveLog)}>
          Export the log
        </button>
        <button type="button" class="error apart" onClick={() => act(() => setAsking('erase'))}>
          Erase everything
        </button>
      </div>
      {asking && (
        <div class="stack warning" role="alert">
          {asking === 'erase' ? (
            <p>
              This deletes the key, settings, cache, history, lists, feeds, notes, watches, files and the log, and
              cannot be undone.
            </p>
          ) : (
            <ImportQuestion file={asking} status={status} />
          )}
          <div class="line">
            <button
              type="button"
              class="primary"
              onClick={() => act(asking === 'erase' ? erase : () => importFile(asking))}
            >
              {asking === 'erase' ? 'Erase' : 'Import'}
            </button>
            <button type="button" onClick={() => setAsking(undefined)}>
              Cancel
            </button>
          </div>
        </div>
      )}
      <p role="status" hidden={!said.text}>
        {said.text}
      </p>
      <Failure error={error} />
    </Panel>
  );
}
