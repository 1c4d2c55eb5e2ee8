import type { ComponentChildren } from 'preact';
import {
  PAGE_SIZE,
  type ListFilter,
  type ReportHead,
  type ReportOutcome,
  type SearchOutcome,
  type ThreatReport,
} from '@/lib/intel/threat-reports';
import { counted } from '@/lib/intel/counted';
import { routeToHash } from '@/lib/platform/messages/routes';
import { GUARD_WORDS } from '@/components/card/notes';
import { pointsToSettings, problemWords } from '@/components/ui/problem-words';
import { dayOf, joined } from '@/components/ui/words';
import { CellText } from './cell';
import { RawReply } from './raw-reply';
import { Sections } from './sections';

export const FILTER_WORDS: Record<ListFilter, string> = {
  severity: 'Severity',
  category: 'Category',
  type: 'Threat type',
  actor: 'Threat actors',
  region: 'Target countries',
  regionCode: 'Target country codes',
  industry: 'Target industries',
  org: 'Target organisations',
  product: 'Target products',
  orgIndustry: 'Industry of the organisation',
  orgRegion: 'Country code of its headquarters',
};

const SEVERITY_TONES = new Map<string | undefined, string>([
  ['critical', 'malicious'],
  ['high', 'suspicious'],
]);

const MOST_TAGS = 12;
const MOST_TARGETS = 8;

export function Severity({ severity }: { severity?: string }) {
  const tone = SEVERITY_TONES.get(severity?.toLowerCase());
  return severity ? <span class={`pill severity ${tone ?? ''}`}>{severity}</span> : null;
}

const some = (all: readonly string[], most: number) =>
  joined([...all.slice(0, most), all.length > most && `${all.length - most} more`], ', ');

function Byline({ report: { severity, source, publishedAt, tags } }: { report: ReportHead }) {
  return (
    <p class="line">
      <Severity severity={severity} />
      <span class="muted">{joined([publishedAt && dayOf(publishedAt), source, some(tags, MOST_TAGS)])}</span>
    </p>
  );
}

function Message({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="panel empty stack" role="status">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

type Refusal = Exclude<SearchOutcome, { state: 'found' }>;

export function refusalWords(outcome: Refusal): string {
  if (outcome.state === 'unsure') {
    const words = new Intl.ListFormat('en').format(outcome.words.map((word) => `“${word}”`));
    return outcome.words.length > 1
      ? `${words} look like internal hosts. If they are names of malware or files, you can search anyway.`
      : `${words} looks like an internal host. If it is the name of malware or a file, you can search anyway.`;
  }
  return outcome.state === 'withheld'
    ? `“${outcome.text}” is ${GUARD_WORDS[outcome.rule]}, so the search stays on this machine. Take it out and search again.`
    : problemWords(outcome.problem);
}

type RefusedProps = { outcome: Refusal; onRetry: () => void; onSearchAnyway?: (words: string[]) => void };

function Refused({ outcome, onRetry, onSearchAnyway }: RefusedProps) {
  const problem = outcome.state === 'failed' ? outcome.problem : undefined;
  return (
    <Message title={problem ? 'Not checked' : 'Not sent'}>
      <p>{refusalWords(outcome)}</p>
      {outcome.state === 'unsure' && (
        <p class="line">
          <button type="button" onClick={() => onSearchAnyway?.(outcome.words)}>
            Search anyway
          </button>
        </p>
      )}
      {problem && (
        <p class="line">
          <button type="button" onClick={onRetry}>
            Try again
          </button>
          {(problem.kind === 'no-key' || pointsToSettings(problem)) && <a href="/options.html">Open the settings</a>}
        </p>
      )}
    </Message>
  );
}

type ResultsProps = Omit<RefusedProps, 'outcome'> & {
  outcome: SearchOutcome;
  typed?: string;
  page: number;
  pager?: ComponentChildren;
};

export function SearchResults({ outcome, typed = '', page, pager, ...actions }: ResultsProps) {
  if (outcome.state !== 'found') return <Refused outcome={outcome} {...actions} />;
  const { reports, total, query = '', unapplied, service } = outcome;
  const first = (page - 1) * PAGE_SIZE + 1;
  const range = `${first.toLocaleString('en')}–${(first + reports.length - 1).toLocaleString('en')}`;
  return (
    <>
      {unapplied.length > 0 && (
        <p class="warning">
          Your plan has only the older search, which cannot filter by:{' '}
          {unapplied.map((filter) => FILTER_WORDS[filter]).join(', ')}.
        </p>
      )}
      {query !== typed && (
        <p class="muted">Searched for “{query}”. Only the host of a URL or an e-mail address is sent.</p>
      )}
      {!reports.length && (
        <Message title="No report matches">
          <p>Try fewer words or filters. No report does not mean safe.</p>
          {page > 1 && <p class="line">{pager}</p>}
        </Message>
      )}
      {reports.length > 0 && (
        <section class="panel results" aria-label="Results">
          <ul>
            {reports.map((report, at) => (
              <li key={at}>
                <h2>
                  {report.id ? (
                    <a href={routeToHash({ view: 'report', id: report.id })}>{report.title}</a>
                  ) : (
                    report.title
                  )}
                </h2>
                <Byline report={report} />
                {report.summary && <p class="summary">{report.summary}</p>}
                {report.targets.length > 0 && <p class="muted">Targets: {some(report.targets, MOST_TARGETS)}</p>}
              </li>
            ))}
          </ul>
          <footer class="strip">
            <span role="status">
              {joined([total === undefined ? `Reports ${range}` : `${range} of ${counted(total, 'report')}`, service])}
            </span>
            {pager}
          </footer>
        </section>
      )}
    </>
  );
}

type DetailProps = { outcome: ReportOutcome; onRetry: () => void; onOpenAsList: (report: ThreatReport) => void };

export function ReportDetail({ outcome, onRetry, onOpenAsList }: DetailProps) {
  if (outcome.state === 'missing') {
    return (
      <Message title="No such report">
        <p>
          The service has no report with this id. <a href="#/reports">Search the reports</a>
        </p>
      </Message>
    );
  }
  if (outcome.state !== 'found') return <Refused outcome={outcome} onRetry={onRetry} />;
  const { report, service } = outcome;
  return (
    <>
      <header class="panel stack">
        <h2 class="report-title">
          <CellText cell={{ text: report.title, look: 'prose' }} />
        </h2>
        <Byline report={report} />
        {report.indicators.length > 0 && (
          <p>
            <button type="button" class="primary" onClick={() => onOpenAsList(report)}>
              Open its {counted(report.indicators.length, 'indicator')} as a list
            </button>
          </p>
        )}
      </header>
      <Sections sections={report.sections} />
      <RawReply name={service} load={async () => report.raw} />
    </>
  );
}
