// The evidence of a line in words, for a ticket or a spreadsheet.
import type { Line, Statement } from '../line';
import { DAY_MS } from '@/lib/intel/durations';
import { counted } from '@/lib/intel/counted';
import { utcMinute } from './prose';

const MOST_LABELS = 8;
const TOPICS = {
  reputation: '',
  compromise: 'contact',
  'url-scan': 'URL scan',
  'sandbox-run': 'sandbox run',
  ports: '',
};
const VERDICTS = { malicious: 'Malicious', suspicious: 'Suspicious', benign: 'Benign', unknown: 'Unknown' };

const listed = (parts: unknown[]): string => parts.filter(Boolean).join(', ');

/** `ThreatBook: Malicious (C2, Cobalt Strike), confidence 90, 2031-01-30 09:05 UTC` */
function statementWords(statement: Statement): string {
  const { source, topic, subject, relation, verdict, labels, confidence, vulnerability, checkedAt } = statement;
  const about = listed([
    TOPICS[topic],
    statement.range
      ? `range ${statement.range}`
      : relation !== 'exact' && `${relation === 'host' ? 'host' : 'parent domain'} ${subject}`,
  ]);
  const said = vulnerability
    ? listed(['Known vulnerability', vulnerability.grade, vulnerability.isExploited && 'exploited'])
    : statement.isCleared
      ? 'Cleared'
      : statement.note !== undefined && verdict === 'unknown'
        ? 'Note'
        : VERDICTS[verdict];
  return `${source}${about && ` on ${about}`}: ${listed([
    said + (labels.length ? ` (${labels.slice(0, MOST_LABELS).join(', ')})` : ''),
    statement.note,
    statement.isInboundOnly && 'inbound only',
    confidence !== undefined && `confidence ${confidence}`,
    utcMinute(checkedAt),
    statement.isImported && 'imported',
  ])}`;
}

export const findingsWords = ({ statements = [] }: Line): string => statements.map(statementWords).join('; ');

export const isoDay = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** A ticket is read days later, so the age is the one at the time of the check. */
export function registrationWords({ registeredAt, checkedAt }: Line): string {
  if (registeredAt === undefined) return '';
  const days = Math.floor(((checkedAt ?? 0) - registeredAt) / DAY_MS);
  const age = days < 730 ? counted(days, 'day') : counted(Math.floor(days / 365), 'year');
  return listed([isoDay(registeredAt), days >= 0 && `${age} old when checked`]);
}

export const networkWords = ({ network, country }: Line): string => listed([network, country]);
