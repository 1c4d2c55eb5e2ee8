import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import { CopyButton } from '@/components/ui/copy-button';
import { Failure } from '@/components/ui/failure';
import { IconButton } from '@/components/ui/icon';
import { Pill } from '@/components/ui/pill';
import { pointsToSettings } from '@/components/ui/problem-words';
import { joined } from '@/components/ui/words';
import { formatIndicator, type Indicator } from '@/lib/finder';
import { assessmentOf, problemOf, type Finding, type Headline } from '@/lib/intel/findings';
import { headline } from '@/lib/intel/headline';
import { INDICATOR_TYPES } from '@/lib/intel/indicator-types';
import type { Subject } from '@/lib/platform/messages/shapes';
import { CardActions } from './actions';
import { CardDetails } from './details';
import { isExtraOutsidePlan } from './findings';
import { useHandOff } from './hand-off';
import { KeyHelp, type Move } from './keys';
import { askingStep, problemIn, reportStep } from './next-step';
import { cardNotes } from './notes';
import { SourceLines } from './sources';
import { summaryOf } from './summary';
import { NOTES_AT_FIRST, TeamNotes } from './team-notes';
import type { Lookup } from './use-answer';
import { useCardKeys } from './use-card-keys';

const LONG_VALUE = 36;

/** A URL's host stands out, since a user name or a path may be dressed up as one. */
function Value({ indicator, written }: { indicator?: Indicator; written: string }) {
  const text = indicator?.value ?? written;
  const [, before, host = text, after] =
    (indicator?.type === 'url' && /^(\w+:\/\/(?:[^/]*@)?)([^/]*)(.*)$/s.exec(text)) || [];
  return (
    <p class={text.length > LONG_VALUE ? 'value mono long' : 'value mono'}>
      {before && <span class="muted">{before}</span>}
      {host}
      {after && <span class="muted">{after}</span>}
    </p>
  );
}

function kindWords({ via, linkText }: Subject, indicator: Indicator | undefined, findings: readonly Finding[]): string {
  if (!indicator) return 'Cut short';
  const type = joined(
    [INDICATOR_TYPES[indicator.type].name, via ? `from ${via}` : linkText && 'a link’s target'],
    ', ',
  );
  const { owner, country } = findings.map((finding) => assessmentOf(finding)?.facts.network).find(Boolean) ?? {};
  return joined([type, indicator.port !== undefined && `port ${indicator.port}`, joined([owner, country], ', ')]);
}

type LinkProps = { subject: Subject; onPivot?: (indicator: Indicator) => void };

/** The half of a link that the card is not about. */
function LinkRow({ subject: { linkText, linkTarget }, onPivot }: LinkProps) {
  const other = linkTarget ?? linkText?.names;
  if (!linkText && !linkTarget) return null;
  return (
    <>
      <dt>{linkText ? 'Link text' : 'Links to'}</dt>
      <dd>
        <bdi class={other && 'mono'}>{linkText?.text ?? linkTarget?.value}</bdi>{' '}
        {other && onPivot && (
          <button type="button" class="link" onClick={() => onPivot(other)}>
            Check it
          </button>
        )}
      </dd>
    </>
  );
}

function Sentence({ findings, lead }: { findings: readonly Finding[]; lead: Headline }) {
  const { threat, context, facts, meaning } = summaryOf(findings, lead);
  const rest = joined([...facts.map((fact) => `${fact}.`), meaning], ' ');
  // The note says why the value is cleared, and the sources' verdicts stand below it.
  if ((!threat && !context && !rest) || lead.state === 'cleared') return null;
  return (
    <p class="sentence">
      {threat && (
        <strong class={lead.qualifier === 'inbound-only' ? undefined : lead.tone}>
          <bdi>{threat}</bdi>.{' '}
        </strong>
      )}
      {context && (
        <span class={threat ? 'muted' : 'context'}>
          <bdi>{context}</bdi>.{' '}
        </span>
      )}
      {rest}
    </p>
  );
}

/** What helps with a failed lookup, besides trying again. */
function Remedies({ lookup: { answer, open } }: { lookup: Lookup }) {
  const troubled = answer?.findings.find((finding) => {
    const own = problemOf(finding);
    return own && pointsToSettings(own) && !isExtraOutsidePlan(finding, answer.findings);
  });
  const problem = problemIn(answer);
  if (problem?.kind === 'address-not-bound' && problem.address)
    return (
      <p>
        <CopyButton label="Copy my address" text={problem.address} />
      </p>
    );
  return troubled ? (
    <p>
      <button type="button" class="link" onClick={() => open({ page: troubled.further ? 'sources' : 'options' })}>
        Settings
      </button>
    </p>
  ) : null;
}

export type CardProps = LinkProps & {
  lookup: Lookup;
  /** Buttons at the end of the header: back, pin, close. */
  controls?: ComponentChildren;
  /** In the workbench the card is the head of the full report, and its details are always shown. */
  inWorkbench?: boolean;
  canIgnore?: boolean;
  /** Opens the card of another value in the page, and says whether there was one. */
  onMove?: (move: Move) => Promise<boolean>;
};

export function Card(props: CardProps) {
  const { subject, lookup, controls, inWorkbench = false, canIgnore = false, onPivot, onMove } = props;
  const { answer, error, isBusy, open } = lookup;
  const headingId = useId();
  const [extra, setExtra] = useState<'details' | 'keys'>();
  const toggle = (name: typeof extra) => setExtra((shown) => (shown === name ? undefined : name));
  const indicator = answer?.indicator ?? subject.indicator;
  const findings = answer?.findings ?? [];
  const lead: Headline = indicator ? headline(findings, Date.now()) : { state: 'not-sent' };
  const isPending = isBusy && (!answer || (Boolean(answer.ticket) && lead.state === 'not-checked'));
  const notes = cardNotes(subject, answer);
  const handOff = useHandOff(lookup, indicator);
  const asking = askingStep(lookup);
  const report = indicator && !inWorkbench ? reportStep(lookup, indicator) : undefined;

  const move = (to: Move, noneWords: string) =>
    onMove && (() => void onMove(to).then((hasMoved) => hasMoved || handOff.say(noneWords)));
  const onKeyDown = useCardKeys(
    {
      next: move('next', 'There is no other value.'),
      previous: move('previous', 'There is no other value.'),
      'next-threat': move('next-threat', 'No threat is known on this page.'),
      'look-up': () => isBusy || asking?.run(),
      copy: () => handOff.copyValue(false),
      'copy-defanged': () => handOff.copyValue(true),
      ticket: () => handOff.copyTicket(),
      add: handOff.add,
      report: () => indicator && !inWorkbench && open({ page: 'lookup', indicator }),
      help: () => toggle('keys'),
    },
    isPending,
  );
  const kind = kindWords(subject, indicator, findings);
  return (
    <section
      class="card"
      role="dialog"
      aria-label={indicator ? formatIndicator(indicator) : subject.written}
      aria-describedby={headingId}
      aria-busy={isPending}
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <header>
        <div id={headingId} class="heading" role="status">
          {isPending ? <span class="pill">Checking…</span> : <Pill headline={lead} />}
          <span class="kind muted" title={kind}>
            {kind}
          </span>
        </div>
        {controls}
      </header>
      <div class="body">
        <Value indicator={indicator} written={subject.written} />
        {isPending && !answer && <div class="skeleton" />}
        <Sentence findings={findings} lead={lead} />
        {answer && <TeamNotes answer={answer} isCleared={lead.state === 'cleared'} to={NOTES_AT_FIRST} />}
        {notes.map(
          ({ text, weight }) =>
            weight !== 'detail' && (
              <p key={text} class={weight}>
                {text}
              </p>
            ),
        )}
        <Remedies lookup={lookup} />
        <dl class="rows sources">
          <LinkRow subject={subject} onPivot={onPivot} />
          <SourceLines
            findings={findings}
            offers={answer?.offers}
            onAsk={(sources) => lookup.ask('click', sources)}
            isBusy={isBusy}
            isCleared={lead.state === 'cleared'}
            onAddKey={() => open({ page: 'options' })}
          />
        </dl>
        <Failure error={error} />
      </div>
      {indicator && (
        <CardActions {...{ lookup, indicator, handOff, canIgnore }} step={asking ?? report}>
          {answer && !inWorkbench && (
            <IconButton name="more" label="More" expanded={extra === 'details'} onClick={() => toggle('details')} />
          )}
        </CardActions>
      )}
      {handOff.outcome}
      {extra === 'keys' && <KeyHelp canMove={Boolean(onMove)} />}
      {indicator && answer && (inWorkbench || extra === 'details') && (
        <CardDetails
          {...{ lookup, indicator, answer }}
          notes={notes.filter(({ weight }) => weight === 'detail')}
          report={asking && report}
        />
      )}
    </section>
  );
}
