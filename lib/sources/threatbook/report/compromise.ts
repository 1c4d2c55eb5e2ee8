import { formatIndicator, type Indicator } from '@/lib/finder';
import type { Section } from '@/lib/intel/report';
import { mergeLabels } from '../labels';
import { assessCompromise, entryAbout, type CompromiseReply } from '../replies/compromise';
import { bad, capitalise, facts, labelBlock, sections } from '@/lib/sources/kit/blocks';

export function compromiseReport(reply: CompromiseReply, subject: Indicator): Section[] {
  const [entry, reading] = [entryAbout(reply, subject), assessCompromise(reply, subject)];
  if (!entry || !reading) return [];
  const isHit = reading.verdict === 'malicious';
  return sections({
    'Compromise detection': [
      facts({
        'Contact with': formatIndicator(subject),
        Result: isHit
          ? bad('A device that connects to it may be compromised')
          : 'Connecting to it is no sign of compromise. Only C2, malware and mining are checked.',
        Confidence: capitalise(reading.facts.compromise?.confidence),
        Severity: capitalise(reading.facts.compromise?.severity),
        Family: entry.family,
        Actor: entry.threat_actor,
        APT: entry.APT ? bad('Yes') : isHit && entry.APT === false && 'Not enough evidence',
      }),
      labelBlock(mergeLabels([{ types: entry.judgments, names: entry.tag_categories }])),
    ],
  });
}
