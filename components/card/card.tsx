import { Fragment, type ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { formatIndicator, type Indicator } from '@/lib/finder';
import { headline } from '@/lib/intel/headline';
import { assessmentOf } from '@/lib/intel/findings';
import { INDICATOR_TYPES } from '@/lib/intel/indicator-types';
import type { Subject } from '@/lib/platform/messages/shapes';
import { CardActions, CardFooter } from './actions';
import { CardHandOff } from './hand-off';
import { cardNotes } from './notes';
import { cardRows } from './rows';
import { Failure } from '@/components/ui/failure';
import { remoteFindings } from './findings';
import { listingsIn } from './listing-words';
import { ListingRows } from './listings';
import { Labels } from '@/components/ui/labels';
import { Pill } from '@/components/ui/pill';
import type { Lookup } from './use-answer';
import { joined } from '@/components/ui/words';

const LONG_VALUE = 36;
const MOST_LISTINGS = 3;
const MOST_LABELS = 8;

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

function kindWords({ via, linkText }: Subject, indicator?: Indicator): string {
  if (!indicator) return 'Cut short';
  const type = joined(
    [INDICATOR_TYPES[indicator.type].name, via ? `from ${via}` : linkText && 'a link’s target'],
    ', ',
  );
  return joined([type, indicator.port !== undefined && `port ${indicator.port}`]);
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

export type CardProps = LinkProps & {
  lookup: Lookup;
  /** Buttons at the end of the header: back, pin, close. */
  controls?: ComponentChildren;
  inWorkbench?: boolean;
  canIgnore?: boolean;
};

export function Card({ subject, lookup, controls, inWorkbench = false, canIgnore = false, onPivot }: CardProps) {
  const { answer, error, isBusy, ask } = lookup;
  const headingId = useId();
  const indicator = answer?.indicator ?? subject.indicator;
  const findings = answer?.findings ?? [];
  const isPending = isBusy && !answer;
  const assessments = remoteFindings(findings).flatMap((finding) => assessmentOf(finding) ?? []);
  const listings = listingsIn(findings);
  const rows = cardRows(findings);
  const hasRows =
    rows.length + listings.length > 0 || Boolean(answer?.offersCompromise || subject.linkText || subject.linkTarget);
  return (
    <section
      class="card"
      role="dialog"
      aria-label={indicator ? formatIndicator(indicator) : subject.written}
      aria-describedby={headingId}
      aria-busy={isPending}
      tabIndex={-1}
    >
      <header>
        <div id={headingId} class="heading" role="status">
          {isPending ? (
            <span class="pill">Checking…</span>
          ) : (
            <Pill headline={indicator ? headline(findings, Date.now()) : { state: 'not-sent' }} />
          )}
          <span class="muted">{kindWords(subject, indicator)}</span>
        </div>
        {controls}
      </header>
      <div class="body">
        <Value indicator={indicator} written={subject.written} />
        {isPending && <div class="skeleton" />}
        <Labels labels={assessments.flatMap(({ labels }) => labels)} most={MOST_LABELS} />
        {hasRows && (
          <dl class="rows">
            <LinkRow subject={subject} onPivot={onPivot} />
            {rows.map(({ name, text, detail, isStrong }, at) => (
              <Fragment key={at}>
                <dt>{name}</dt>
                <dd>
                  {isStrong ? <strong>{text}</strong> : text}
                  {detail && <div class="muted">{detail}</div>}
                </dd>
              </Fragment>
            ))}
            <ListingRows listings={listings} most={inWorkbench ? Infinity : MOST_LISTINGS} />
            {answer?.offersCompromise && (
              <>
                <dt>Contact</dt>
                <dd>
                  <button type="button" class="link" aria-disabled={isBusy} onClick={() => isBusy || ask('compromise')}>
                    Does contact suggest compromise?
                  </button>
                </dd>
              </>
            )}
          </dl>
        )}
        {cardNotes(subject, answer).map(({ text, weight }) => (
          <p key={text} class={weight}>
            {text}
          </p>
        ))}
        {indicator && answer && (
          <CardHandOff {...{ lookup, indicator, answer }} offersReports={assessments.length > 0} />
        )}
        <Failure error={error} />
      </div>
      {indicator && <CardActions lookup={lookup} indicator={indicator} inWorkbench={inWorkbench} />}
      {indicator && <CardFooter lookup={lookup} indicator={indicator} canIgnore={canIgnore} />}
    </section>
  );
}
