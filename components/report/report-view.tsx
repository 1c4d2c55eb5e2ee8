import { Fragment } from 'preact';
import type { Dossier, Part } from '@/lib/intel/report';
import { sandboxName } from '@/lib/sources/threatbook/sandboxes';
import { outcomeNote } from '@/components/card/notes';
import { Failure } from '@/components/ui/failure';
import { SOURCE_WORDS } from '@/components/ui/words';
import { Loading } from '@/components/ui/loading';
import { RawReply } from './raw-reply';
import { Sections } from './sections';

type Props = {
  dossier?: Dossier;
  error?: string;
  isBusy?: boolean;
  /** The environment that the user chose, if it is not the service's own choice. */
  sandbox?: string;
  onSandbox: (sandbox: string | undefined) => void;
  onPorts: () => void;
  loadRaw: (part: Part) => Promise<string | undefined>;
};

function SandboxChoice({ dossier, sandbox, onSandbox }: Props) {
  const { shown, all = [] } = dossier?.sandboxes ?? {};
  if (all.length < 2) return null;
  return (
    <div class="panel line">
      <label class="line">
        Sandbox run
        <select
          value={sandbox ?? shown}
          onChange={({ currentTarget: { value } }) => onSandbox(value === shown ? undefined : value)}
        >
          {all.map((id) => (
            <option key={id} value={id}>
              {sandboxName(id)}
            </option>
          ))}
        </select>
      </label>
      <span class="muted">Each other run costs one lookup.</span>
    </div>
  );
}

/** Everything below the verdict. */
export function ReportView(props: Props) {
  const { dossier, error, isBusy, onPorts, loadRaw } = props;
  const { parts = [], trouble, offersPorts } = dossier ?? {};
  const troubleWords = trouble && !isBusy && outcomeNote(trouble)?.text;
  const hasUrl = parts.some(({ source }) => source === 'url');
  return (
    <>
      <Failure error={error} />
      <SandboxChoice {...props} />
      {troubleWords && !offersPorts && (
        <p class="panel" role="status">
          {troubleWords}
        </p>
      )}
      {isBusy && !parts.length && <Loading />}
      {parts.map(({ source, subject, sandbox, sections, isKept }, at) => (
        <Fragment key={`${source} ${sandbox}`}>
          {hasUrl && at === 1 && <h2 class="part-title">Its host, {subject.value}</h2>}
          {!isKept && (
            <p class="panel">
              This reply was too large to keep, so only the card is shown. Raise the cache’s size limit in the settings,
              then refresh.
            </p>
          )}
          <Sections sections={sections} />
        </Fragment>
      ))}
      {offersPorts && (
        <section class="panel stack report-section">
          <h3>Open ports</h3>
          <div class="line">
            <button type="button" disabled={isBusy} onClick={onPorts}>
              Show open ports
            </button>
            <span class="muted">They come from the community report, and cost one of its free lookups.</span>
          </div>
          <Failure error={troubleWords || undefined} />
        </section>
      )}
      {parts
        .filter(({ isKept }) => isKept)
        .map((part) => (
          <RawReply
            key={`${part.source} ${part.sandbox}`}
            name={SOURCE_WORDS[part.source]}
            load={() => loadRaw(part)}
          />
        ))}
    </>
  );
}
