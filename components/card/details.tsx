// What “More” opens on a card: every label and fact, and the actions that are needed less often.
import { Fragment } from 'preact';
import { Labels } from '@/components/ui/labels';
import type { Indicator } from '@/lib/finder';
import { isCleared } from '@/lib/intel/clearing';
import { assessmentOf, type Answer } from '@/lib/intel/findings';
import { askableFindings, remoteFindings } from './findings';
import { listingsIn } from './listing-words';
import { ListingRows } from './listings';
import { isUnknownFile, type Step } from './next-step';
import { notesIn } from './note-words';
import type { Note } from './notes';
import { cardRows } from './rows';
import { NOTES_AT_FIRST, TeamNotes } from './team-notes';
import type { Lookup } from './use-answer';

const MOST_LABELS = 12;

type Props = {
  lookup: Lookup;
  indicator: Indicator;
  answer: Answer;
  notes: Note[];
  /** The way to the full report, if the row of actions has no room for it. */
  report?: Step;
};

export function CardDetails({ lookup: { isBusy, ask, open }, indicator, answer, notes, report }: Props) {
  const { findings, service, offersCompromise } = answer;
  const labels = remoteFindings(findings).flatMap((finding) => assessmentOf(finding)?.labels ?? []);
  const [rows, listings] = [cardRows(findings), listingsIn(findings)];
  const actions = [
    report,
    askableFindings(findings).some(({ outcome }) => outcome.state === 'assessed') && {
      label: 'Refresh',
      run: () => ask('refresh'),
    },
    offersCompromise && { label: 'Check for compromise', run: () => ask('compromise') },
    isUnknownFile(answer, indicator) && { label: 'Upload the file…', run: () => open({ page: 'files' }) },
  ].filter((action) => !!action);
  const isEmpty =
    !service &&
    !answer.listNotes &&
    !notesIn(findings).length &&
    ![labels, rows, listings, notes, actions].some(({ length }) => length);
  return (
    // It can scroll, so the keyboard must reach it.
    <div class="details" role="group" aria-label="Details" tabIndex={0}>
      {actions.length > 0 && (
        <p class="onward">
          {actions.map(({ label, run }) => (
            <button key={label} type="button" class="link" aria-disabled={isBusy} onClick={isBusy ? undefined : run}>
              {label}
            </button>
          ))}
        </p>
      )}
      <TeamNotes answer={answer} isCleared={isCleared(findings, Date.now())} from={NOTES_AT_FIRST} />
      <Labels labels={labels} most={MOST_LABELS} />
      {rows.length + listings.length > 0 && (
        <dl class="rows">
          {rows.map(({ name, text, detail, isStrong }, at) => (
            <Fragment key={at}>
              <dt>{name}</dt>
              <dd>
                {isStrong ? <strong>{text}</strong> : text}
                {detail && <div class="muted">{detail}</div>}
              </dd>
            </Fragment>
          ))}
          <ListingRows listings={listings} most={Infinity} />
        </dl>
      )}
      {notes.map(({ text }) => (
        <p key={text} class="muted">
          {text}
        </p>
      ))}
      {service && <p class="muted">Service: {service}</p>}
      {isEmpty && <p class="muted">Nothing more is known about it.</p>}
    </div>
  );
}
