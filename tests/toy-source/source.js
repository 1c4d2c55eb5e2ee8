// A whole source in one file. `docs/architecture.md` points here as the example of how to add one.
import { failed, noReport } from '@/lib/intel/findings';

async function exchange({ subject }, { address, key }, http) {
  const reply = await http.request({
    url: `${address}/hosts/${encodeURIComponent(subject.value)}`,
    headers: { 'X-Key': key },
  });
  if (reply.state === 'failed') return reply;
  if (reply.status === 404) return { state: 'assessed', assessment: noReport(Date.now()) };
  if (reply.status !== 200) return failed({ kind: 'unreadable' });
  const labels = [{ text: reply.body, kind: 'malicious', expired: false }];
  const assessment = { ...noReport(Date.now()), hasNoReport: false, verdict: 'malicious', labels };
  return { state: 'assessed', assessment, raw: reply.body };
}

export const toy = {
  kind: 'remote',
  id: 'toy',
  name: 'Toy Intel',
  canSayBenign: false,
  usageKey: 'toy',
  // The test's build fills in the address of its server.
  connection: () => ({ id: 'toy', address: import.meta.env.TOY_ADDRESS, key: 'toy-key' }),
  endpoints: { hosts: { name: 'Toy hosts' } },
  questions: (subject) => (subject.type === 'domain' ? [{ topic: 'reputation', subject, relation: 'exact' }] : []),
  ask: (question, send) =>
    send({ endpoint: 'hosts', what: question.subject.value, discloses: [question.subject] }, (connection, http) =>
      exchange(question, connection, http),
    ),
};
