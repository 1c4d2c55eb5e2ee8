import { Fragment } from 'preact';
import { outcomeNote } from '@/components/card/notes';
import { why } from '@/components/card/rows';
import { Failure } from '@/components/ui/failure';
import { Loading } from '@/components/ui/loading';
import { Pill } from '@/components/ui/pill';
import { questionId, reportOf, type Finding, type Question } from '@/lib/intel/findings';
import { headline } from '@/lib/intel/headline';
import type { FullReport } from '@/lib/intel/report';
import { RawReply } from './raw-reply';
import { Sections } from './sections';

type Props = {
  report?: FullReport;
  error?: string;
  isBusy?: boolean;
  /** The sandbox that the user chose, if it is not the service's own choice. */
  run?: string;
  onRun: (run: string | undefined) => void;
  onPorts: () => void;
  loadRaw: (question: Question) => Promise<string | undefined>;
};

/** The card above gives the file's verdict. This is what one run found by itself. */
function RunVerdict({ finding }: { finding: Finding }) {
  const assessment = reportOf(finding);
  if (!assessment) return null;
  const own = headline([{ ...finding, topic: 'reputation' }], Date.now());
  return (
    <p class="line" role="status" aria-label="Verdict of this run">
      This run: <Pill headline={own.tone === 'benign' ? { ...own, tone: 'unknown' } : own} />
      <span class="muted">{why(assessment)}</span>
    </p>
  );
}

function RunChoice({ report, run, isBusy, onRun }: Props) {
  const { usual, all = [] } = report?.runs ?? {};
  if (all.length < 2) return null;
  return (
    <div class="panel stack">
      <div class="line">
        <label class="line">
          Sandbox run
          <select
            value={run ?? usual}
            onChange={({ currentTarget: { value } }) => onRun(value === usual ? undefined : value)}
          >
            {all.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <span class="muted">Each other run costs one lookup. A clean run does not clear the file.</span>
      </div>
      {run && !isBusy && report?.extra && <RunVerdict finding={report.extra} />}
    </div>
  );
}

/** Everything below the verdict. */
export function ReportView(props: Props) {
  const { report, error, isBusy, onPorts, loadRaw } = props;
  const { parts = [], extra, offersPorts } = report ?? {};
  const whyMissing = extra && !reportOf(extra) && !isBusy ? outcomeNote(extra)?.text : undefined;
  const firstOnHost =
    parts.some(({ question }) => question.relation === 'exact') &&
    parts.find(({ question }) => question.relation === 'host');
  return (
    <>
      <Failure error={error} />
      <RunChoice {...props} />
      {whyMissing && !offersPorts && (
        <p class="panel" role="status">
          {whyMissing}
        </p>
      )}
      {isBusy && !parts.length && <Loading />}
      {parts.map((part) => (
        <Fragment key={questionId(part.question)}>
          {part === firstOnHost && <h2 class="part-title">Its host, {part.question.subject.value}</h2>}
          {part.report ? (
            <Sections sections={part.report.sections} />
          ) : (
            <p class="panel">
              This reply was too large to keep, or is no longer in the cache, so only the card is shown. Refresh to get
              it again. For a large one, first raise the cache’s size limit in the settings.
            </p>
          )}
        </Fragment>
      ))}
      {offersPorts && (
        <section class="panel stack report-section">
          <h3>Open ports</h3>
          <div class="line">
            <button type="button" disabled={isBusy} onClick={onPorts}>
              Show open ports
            </button>
            <span class="muted">This costs one of today’s free IP lookups.</span>
          </div>
          <Failure error={whyMissing} />
        </section>
      )}
      {parts.map(
        ({ question, report: reply }) =>
          reply && <RawReply key={questionId(question)} name={reply.name} load={() => loadRaw(question)} />,
      )}
    </>
  );
}
