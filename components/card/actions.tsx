import { useLayoutEffect, useState } from 'preact/hooks';
import type { Indicator } from '@/lib/finder';
import { isHash } from '@/lib/intel/indicator';
import { assessmentOf, listingOf, problemOf, reportOf, type Answer } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';
import type { Action } from '@/lib/platform/messages/shapes';
import { CopyButton, CopyButtons } from '@/components/ui/copy-button';
import { askableFindings, timeOfCheck } from './findings';
import { pointsToSettings } from '@/components/ui/problem-words';
import type { Lookup } from './use-answer';
import { ago, joined } from '@/components/ui/words';

type Step = { label: string; run: () => void };

const askableIn = (answer?: Answer) => askableFindings(answer?.findings ?? []);

const problemIn = (answer?: Answer) => askableIn(answer).map(problemOf).find(Boolean);

/** What can be done next, the likeliest first. */
function nextSteps(lookup: Lookup, indicator: Indicator, inWorkbench: boolean): Step[] {
  const { answer, error, action, ask, open } = lookup;
  const problem = problemIn(answer);
  const findings = askableIn(answer);
  const toSettings = () => open({ page: 'options' });
  if (problem?.kind === 'no-key') return [{ label: 'Set up', run: toSettings }];

  // A plain click would be answered from what is remembered: the cached verdict, or that the plan lacks this.
  const repeated: Action = action === 'refresh' || action === 'compromise' ? action : 'click';
  const again = problem?.kind === 'not-in-plan' ? 'refresh' : repeated;
  const isOpen = findings.some(({ outcome }) => outcome.state !== 'withheld');
  const hasMore = indicator.type === 'url' || answer?.findings.some(listingOf) || findings.some(reportOf);
  return [
    (problem || (error && !answer)) && { label: 'Try again', run: () => ask(again) },
    problem && pointsToSettings(problem) && { label: 'Settings', run: toSettings },
    !problem &&
      findings.some(({ outcome }) => outcome.state === 'held') && { label: 'Look up', run: () => ask('click') },
    isOpen &&
      hasMore &&
      !inWorkbench && {
        label: indicator.type === 'url' ? 'Review and scan…' : 'Full report',
        run: () => open({ page: 'lookup', indicator }),
      },
    isHash(indicator) &&
      findings.some((finding) => assessmentOf(finding)?.hasNoReport) &&
      !findings.some(reportOf) && { label: 'Upload the file…', run: () => open({ page: 'files' }) },
  ].filter((step) => !!step);
}

type Props = { lookup: Lookup; indicator: Indicator };

/** With no key, plan or quota to answer with, another site is the quickest way to an answer. */
const LEAVES_NO_ANSWER = new Set<Problem['kind']>([
  'no-key',
  'not-in-plan',
  'quota',
  'key-wrong',
  'key-expired',
  'key-disabled',
  'account-disabled',
]);

export function CardActions({ lookup, indicator, inWorkbench }: Props & { inWorkbench: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const { answer, isBusy, open } = lookup;
  const problem = problemIn(answer);
  const pivots = answer?.pivots ?? [];
  const hasVerdict = askableIn(answer).some(reportOf);
  const pivotsLead = Boolean(pivots.length && problem && LEAVES_NO_ANSWER.has(problem.kind) && !hasVerdict);
  const openIn = pivots.length > 0 && (
    <button
      type="button"
      class={pivotsLead ? 'primary' : undefined}
      aria-expanded={isOpen}
      onClick={() => setOpen(!isOpen)}
    >
      Open in…
    </button>
  );
  return (
    <div class="actions">
      {pivotsLead && openIn}
      {nextSteps(lookup, indicator, inWorkbench).map(({ label, run }, at) => (
        <button
          key={at}
          type="button"
          class={at || pivotsLead ? undefined : 'primary'}
          aria-disabled={isBusy}
          onClick={isBusy ? undefined : run}
        >
          {label}
        </button>
      ))}
      {problem?.kind === 'address-not-bound' && problem.address && (
        <CopyButton label="Copy my address" text={problem.address} />
      )}
      {!pivotsLead && openIn}
      <CopyButtons indicators={[indicator]} />
      {isOpen && (
        <div class="pivots" role="group" aria-label="Open in">
          {pivots.map((name) => (
            <button key={name} type="button" class="link" onClick={() => open({ page: 'pivot', name, indicator })}>
              {name}
            </button>
          ))}
          <p class="muted">
            The site that you choose is told {indicator.type === 'url' ? 'this URL’s host' : 'this value'}.
          </p>
        </div>
      )}
    </div>
  );
}

function useMinute(): void {
  const [, setNow] = useState(0);
  useLayoutEffect(() => {
    const timer = setInterval(() => document.hidden || setNow(Date.now()), 60_000);
    return () => clearInterval(timer);
  }, []);
}

export function CardFooter({ lookup, indicator, canIgnore }: Props & { canIgnore: boolean }) {
  useMinute();
  const { answer, isBusy, ask, open } = lookup;
  const time = timeOfCheck(answer?.findings ?? []);
  const age = isBusy ? 'Checking…' : time !== undefined && `Checked ${ago(time)}`;
  if (!answer || !(age || answer.service || canIgnore)) return null;
  const canRefresh = askableIn(answer).some(({ outcome }) => outcome.state === 'assessed');
  return (
    <footer class="strip">
      <span>{joined([age, answer.service])}</span>
      {canIgnore && (
        <button type="button" class="link" onClick={() => open({ page: 'ignore', indicator })}>
          Ignore…
        </button>
      )}
      {canRefresh && (
        <button type="button" class="link" aria-disabled={isBusy} onClick={() => isBusy || ask('refresh')}>
          Refresh
        </button>
      )}
    </footer>
  );
}
