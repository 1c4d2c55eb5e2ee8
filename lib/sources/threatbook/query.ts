// Asks one endpoint one question.
import { formatIndicator } from '@/lib/finder';
import { failed, noReport, type Question } from '@/lib/intel/findings';
import { isAddress } from '@/lib/intel/indicator';
import type { Send } from '@/lib/platform/gateway/gateway';
import type { Reply } from '@/lib/sources/source';
import { LOOKUP_ENDPOINTS, type LookupEndpoint } from './endpoints';
import { exchange, type Exchanged } from './exchange';
import { sharedServiceBy } from './labels';
import { parseReply } from './replies';
import type { Reading } from './replies/fields';

/** The older address reports list the open ports. A file's report is about one run, and holds for all its hashes. */
function alsoAnswered(question: Question, endpoint: LookupEndpoint, { hashes = [], facts }: Reading): Question[] {
  const { topic, subject } = question;
  if (topic === 'reputation' && isAddress(subject) && endpoint !== 'ip') return [{ ...question, topic: 'ports' }];
  if (endpoint !== 'file') return [];
  // A reply that names another hash of the same type is about another file, and must not speak for that one.
  const subjects = hashes.some(({ value }) => value === subject.value) ? hashes : [subject];
  const variant = topic === 'reputation' ? facts.sandbox?.id : undefined;
  return subjects.flatMap((each): Question[] => [
    { ...question, subject: each },
    ...(variant ? [{ ...question, subject: each, topic: 'sandbox-run' as const, variant }] : []),
  ]);
}

function replyOf(question: Question, endpoint: LookupEndpoint, exchanged: Exchanged): Reply {
  const checkedAt = Date.now();
  const nothing = { state: 'assessed', assessment: { ...noReport(checkedAt), endpoint } } as const;
  if (exchanged.state === 'nothing') return nothing;
  if (exchanged.state === 'in-progress') return { state: 'in-progress' };
  if (exchanged.state === 'failed') return exchanged;
  const { reading } = parseReply(endpoint, exchanged.body, question.subject);
  if (reading === 'no-report' && !exchanged.isPartial) return nothing;
  if (!reading || reading === 'no-report') return failed(exchanged.unreadable);
  const { hashes: _, ...said } = reading;
  const facts = { ...said.facts, sharedService: sharedServiceBy(said.labels) };
  const also = alsoAnswered(question, endpoint, reading);
  return { state: 'assessed', assessment: { ...said, facts, endpoint, checkedAt }, raw: exchanged.raw, also };
}

export function query(question: Question, endpoint: LookupEndpoint, send: Send): Promise<Reply> {
  const { path, parameter } = LOOKUP_ENDPOINTS[endpoint];
  const { subject, variant } = question;
  const what = formatIndicator(subject);
  const parameters = { [parameter]: what, ...(variant && { sandbox_type: variant }) };
  return send({ endpoint, what, discloses: [subject] }, async (connection, http) =>
    replyOf(question, endpoint, await exchange(connection, http, { path, parameters })),
  );
}
