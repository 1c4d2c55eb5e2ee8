// A card's lines for its sources: those that were asked, the lists that hold the value, and those that can be asked.
import { Fragment } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { assessmentOf, problemOf, type Finding, type SourceName } from '@/lib/intel/findings';
import { severityRank } from '@/lib/intel/verdict';
import { isBeingAsked, remoteFindings, worstReportsFirst } from './findings';
import { listingsIn } from './listing-words';
import { Answered, Listing } from './source-answers';

const MOST_LISTINGS = 2;

/** Draws again every minute, so that an age stays true. */
function useMinute(): void {
  const [, setNow] = useState(0);
  useLayoutEffect(() => {
    const timer = setInterval(() => document.hidden || setNow(Date.now()), 60_000);
    return () => clearInterval(timer);
  }, []);
}

type Props = {
  findings: readonly Finding[];
  offers?: readonly SourceName[];
  isBusy: boolean;
  isCleared?: boolean;
  onAddKey?: () => void;
  onAsk: (sources: string[]) => void;
};

type LinkProps = { text: string; label?: string; isBusy?: boolean; onClick?: () => void };

function Link({ text, label, isBusy, onClick }: LinkProps) {
  return (
    <button type="button" class="link" aria-label={label} aria-disabled={isBusy} onClick={isBusy ? undefined : onClick}>
      {text}
    </button>
  );
}

/** A further source that was asked about a URL and its host gets one line, with the worse answer. */
const leadOf = (findings: readonly Finding[]): readonly Finding[] =>
  findings[0]?.further ? worstReportsFirst(findings.filter(assessmentOf)).slice(0, 1) : findings;

function Remote({ findings, isBusy, isCleared = false, onAddKey, onAsk, isAlone }: Props & { isAlone: boolean }) {
  const lines = leadOf(findings).flatMap((finding, at) => {
    const assessment = assessmentOf(finding);
    return assessment ? <Answered key={at} finding={finding} assessment={assessment} isCleared={isCleared} /> : [];
  });
  const isAnalysing = findings.some(({ outcome }) => outcome.state === 'analysing');
  const isChecking = isAlone ? isBusy : findings.some(isBeingAsked);
  const state = isChecking ? 'Checking…' : isAnalysing ? 'Analysing' : !lines.length && 'Not checked';
  const open = findings.find(
    ({ further, topic, outcome }) =>
      further && !further.onHover && topic === 'reputation' && outcome.state !== 'assessed',
  );
  return (
    <dd>
      {lines}
      {findings.some((finding) => problemOf(finding)?.kind === 'no-key') ? (
        <Link text="Add a key" onClick={onAddKey} />
      ) : open && !isChecking ? (
        <Link
          text="Ask again"
          label={`Ask ${open.sourceName} again`}
          isBusy={isBusy}
          onClick={() => onAsk([open.source])}
        />
      ) : (
        state && <span class="muted">{state}</span>
      )}
    </dd>
  );
}

function Offers({ offers = [], onAsk }: Props) {
  if (!offers.length) return null;
  return (
    <>
      <dt>Not asked</dt>
      <dd class="offered">
        {offers.map(({ id, name }) => (
          <Link key={id} text={name} label={`Ask ${name}`} onClick={() => onAsk([id])} />
        ))}
        {offers.length > 1 && <Link text="Ask all" onClick={() => onAsk(offers.map(({ id }) => id))} />}
      </dd>
    </>
  );
}

/** Rows of a definition list. */
export function SourceLines(props: Props) {
  useMinute();
  const { findings } = props;
  const asked = remoteFindings(findings).filter(
    ({ sourceName, outcome }) => sourceName && outcome.state !== 'withheld',
  );
  const isAlone = !props.offers && !findings.some(({ further }) => further);
  const listings = listingsIn(findings).toSorted(
    (a, b) => severityRank(a.assessment.verdict) - severityRank(b.assessment.verdict),
  );
  return (
    <>
      {[...Map.groupBy(asked, ({ sourceName }) => sourceName)].map(([name, own]) => (
        <Fragment key={name}>
          <dt title={name}>{name}</dt>
          <Remote {...props} findings={own} isAlone={isAlone} />
        </Fragment>
      ))}
      {listings.slice(0, MOST_LISTINGS).map((listed, at) => (
        <Listing key={at} listed={listed} />
      ))}
      {listings.length > MOST_LISTINGS && (
        <>
          <dt>Feeds</dt>
          <dd class="muted">{listings.length - MOST_LISTINGS} more</dd>
        </>
      )}
      <Offers {...props} />
    </>
  );
}
