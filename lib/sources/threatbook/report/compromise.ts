import { formatIndicator, type Indicator } from '@/lib/finder';
import type { Section } from '@/lib/intel/report';
import { mergeLabels } from '../labels';
import { entryAbout, readCompromise } from '../replies/compromise';
import { bad, capital, facts, labelBlock, sections } from './blocks';

export function compromiseReport(body: unknown, subject: Indicator): Section[] {
  const [wire, reading] = [entryAbout(body, subject), readCompromise(body, subject)];
  if (!wire || !reading) return [];
  const isHit = reading.verdict === 'malicious';
  return sections({
    'Compromise detection': [
      facts({
        'Contact with': formatIndicator(subject),
        Result: isHit
          ? bad('A device that connects to it may be compromised')
          : 'Connecting to it is no sign of compromise. Only C2, malware and mining are checked.',
        Confidence: capital(reading.facts.compromise?.confidence),
        Severity: capital(reading.facts.compromise?.severity),
        Family: wire.family,
        Actor: wire.threat_actor,
        APT: wire.APT ? bad('Yes') : isHit && wire.APT === false && 'Not enough evidence',
      }),
      labelBlock(mergeLabels([{ types: wire.judgments, names: wire.tag_categories }])),
    ],
  });
}
