import { RUN_SECONDS, type Consent } from '@/lib/intel/file';
import { SANDBOXES } from '@/lib/intel/sandboxes';
import { cautionWords } from './file-words';

export type Choice = Omit<Consent, 'connectionId'>;

type Props = {
  name: string;
  service: string;
  isRetry: boolean;
  onUpload: (choice: Choice) => void;
  onCancel: () => void;
};

export function ConsentForm({ name, service, isRetry, onUpload, onCancel }: Props) {
  const caution = cautionWords(name);
  function submit(form: FormData): void {
    onUpload({ sandbox: String(form.get('sandbox')) || undefined, runSeconds: Number(form.get('seconds')) });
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
          <select name="sandbox">
            <option value="">Automatic</option>
            {[...SANDBOXES].map(([id, words]) => (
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
            defaultValue={RUN_SECONDS.least}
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
