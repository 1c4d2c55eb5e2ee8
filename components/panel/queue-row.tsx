import { notesIn } from '@/components/card/note-words';
import { summaryOf } from '@/components/card/summary';
import { shortened } from '@/components/ui/entries';
import { Pill } from '@/components/ui/pill';
import { joined, STATE_WORDS } from '@/components/ui/words';
import { formatIndicator } from '@/lib/finder';
import { reportOf, type Finding } from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';
import type { Row } from './use-finds';

const sourceCount = (findings: readonly Finding[]) => new Set(findings.map(({ source }) => source)).size;

function aboutWords({ findings, headline, count, isLinkOnly }: Row): string {
  const { threat, context, facts } = summaryOf(findings, headline);
  const [noted] = notesIn(findings);
  const sources = sourceCount(findings.filter(reportOf));
  const accusing = sourceCount(findings.filter((finding) => isThreat(reportOf(finding)?.verdict)));
  return joined([
    joined([noted?.note.text, noted?.note.ticket]),
    threat ?? context,
    !threat && facts[0],
    sources > 1 && `${accusing > 0 && accusing < sources ? `${accusing} of ` : ''}${sources} sources`,
    isLinkOnly && 'a link’s target',
    count > 1 && `seen ${count.toLocaleString('en')} times`,
  ]);
}

type Props = { row: Row; isCurrent: boolean; isTabStop: boolean; onFocus: () => void; onChoose: () => void };

export function QueueRow({ row, isCurrent, isTabStop, onFocus, onChoose }: Props) {
  const { indicator, headline } = row;
  const about = aboutWords(row);
  return (
    <li>
      <button
        type="button"
        title={formatIndicator(indicator)}
        aria-current={isCurrent}
        tabIndex={isTabStop ? 0 : -1}
        onFocus={onFocus}
        onClick={onChoose}
      >
        <span class="mono">{shortened(indicator)}</span>{' '}
        {headline.tone ? <Pill headline={headline} /> : <span class="muted">{STATE_WORDS[headline.state]}</span>}{' '}
        {about && <bdi class="about muted">{about}</bdi>}
      </button>
    </li>
  );
}
