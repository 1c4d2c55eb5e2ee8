import { useState } from 'preact/hooks';
import { RUN_SECONDS, type RunChoice } from '@/lib/features/files/file';
import type { Run } from '@/lib/intel/report';
import { cautionWords } from './file-words';

type Props = {
  name: string;
  service: string;
  sandboxes: readonly Run[];
  isRetry: boolean;
  lastChoice?: RunChoice;
  onUpload: (choice: RunChoice) => void;
  onCancel: () => void;
};

export function ConsentForm({ name, service, sandboxes, isRetry, lastChoice, onUpload, onCancel }: Props) {
  const [sandbox, setSandbox] = useState(lastChoice?.sandbox ?? '');
  const caution = cautionWords(name);
  function submit(form: FormData): void {
    onUpload({ sandbox: sandbox || undefined, runSeconds: Number(form.get('seconds')) });
  }
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        submit(new FormData(event.currentTarget));
      }}
    >
      {caution && <p class="warning">{caution}</p>}
      <p>
        Uploading sends the whole file and its name to <strong>{service}</strong>, where others may see it.
      </p>
      <div class="run">
        <label>
          Sandbox
          <select name="sandbox" value={sandbox} onChange={(event) => setSandbox(event.currentTarget.value)}>
            <option value="">Automatic</option>
            {sandboxes.map(({ id, name: words }) => (
              <option key={id} value={id}>
                {words}
              </option>
            ))}
          </select>
        </label>
        <label>
          Run time, s
          <input
            name="seconds"
            type="number"
            required
            min={RUN_SECONDS.least}
            max={RUN_SECONDS.most}
            defaultValue={lastChoice?.runSeconds ?? RUN_SECONDS.least}
          />
        </label>
      </div>
      <div class="line">
        <button type="submit" class="primary">
          {isRetry ? 'Upload again' : 'Upload'}
        </button>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </form>
  );
}
