import type { ComponentChildren } from 'preact';
import type { Indicator } from '@/lib/finder';
import { addressRule, NOTHING_OWN } from '@/lib/intel/addresses';
import { headline, worstFirst } from '@/lib/intel/headline';
import { isAddress, keyOf } from '@/lib/intel/indicator';
import type { Answer } from '@/lib/intel/findings';
import { counted } from '@/lib/intel/counted';
import type { List } from '@/lib/platform/messages/card-content';
import { CopyButtons } from '@/components/ui/copy-button';
import { Entries } from '@/components/ui/entries';
import { DecodedText } from './decoded-text';
import { askableFindings, isExtraOutsidePlan } from './findings';
import type { Move } from './keys';
import type { useAnswers } from './use-answers';
import { useCardKeys } from './use-card-keys';

type Props = {
  list: List;
  lookups: ReturnType<typeof useAnswers>;
  controls?: ComponentChildren;
  onChoose: (indicator: Indicator) => void;
  onOpenAsList?: () => void;
  onMove?: (move: Move) => void;
};

const NOTHING_WORDS: Record<List['from'], string> = {
  selection: 'There is no domain, IP address, URL, hash or CVE id in this text.',
  link: 'This link leads to no web address.',
  page: 'There is no domain, IP address, URL, hash or CVE id on this page.',
};

const isPrivateAddress = (indicator: Indicator) =>
  isAddress(indicator) && addressRule(indicator.value, NOTHING_OWN) !== undefined;

/** Without an answer, whether it is cached or the user's own is not known here. */
function callsFor(indicator: Indicator, answer?: Answer): number {
  if (!answer) return 1 + Number(indicator.port !== undefined);
  return askableFindings(answer.findings).filter(
    (finding) => ['held', 'failed'].includes(finding.outcome.state) && !isExtraOutsidePlan(finding, answer.findings),
  ).length;
}

export function ListCard({
  list: { from, indicators, total, decoded },
  lookups,
  controls,
  onChoose,
  onOpenAsList,
  onMove,
}: Props) {
  const { answers, isBusy, error, checkAll } = lookups;
  const title = total ? counted(total, 'indicator') : 'No indicator found';
  const entries = indicators.map((indicator) => {
    const answer = answers.get(keyOf(indicator));
    if (!answer && isPrivateAddress(indicator))
      return { indicator, headline: { state: 'not-sent' } as const, calls: 0 };
    return { indicator, headline: headline(answer?.findings ?? [], Date.now()), calls: callsFor(indicator, answer) };
  });
  const calls = entries.reduce((sum, entry) => sum + entry.calls, 0);
  const cost = `${answers.size < indicators.length ? 'about ' : ''}${counted(calls, 'lookup')}`;
  const service = [...answers.values()].find((answer) => answer.service)?.service;
  // An encoded command is a mark too, so stepping must lead on from its card.
  const move = (to: Move) => onMove && (() => onMove(to));
  const onKeyDown = useCardKeys(
    { next: move('next'), previous: move('previous'), 'next-threat': move('next-threat') },
    false,
  );
  return (
    <section class="card" role="dialog" aria-label={title} tabIndex={-1} onKeyDown={onKeyDown}>
      <header>
        <strong class="heading">{title}</strong>
        {controls}
      </header>
      <div class="body">
        {decoded?.map((each, at) => (
          <DecodedText key={at} {...each} />
        ))}
        {!total && <p class="muted">{NOTHING_WORDS[from]}</p>}
        {total > indicators.length && <p class="muted">The first {indicators.length} are listed.</p>}
        {error && <p role="alert">{error}</p>}
      </div>
      {total > 0 && (
        <>
          <Entries
            label={title}
            entries={isBusy ? entries : entries.toSorted((a, b) => worstFirst(a.headline, b.headline))}
            onChoose={({ indicator }) => onChoose(indicator)}
          />
          <div class="actions">
            {calls > 0 && (
              <button type="button" class="primary" aria-disabled={isBusy} onClick={() => isBusy || checkAll()}>
                {isBusy ? 'Checking…' : `Check all (${cost})`}
              </button>
            )}
            {onOpenAsList && (
              <button type="button" onClick={onOpenAsList}>
                Open as a list
              </button>
            )}
            <CopyButtons indicators={indicators} />
          </div>
        </>
      )}
      {service && (
        <footer class="strip">
          <span>{service}</span>
        </footer>
      )}
    </section>
  );
}
