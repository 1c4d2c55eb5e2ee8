import { formatIndicator, type Indicator } from '@/lib/finder';
import type { Assessment, Source } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';
import { ENDPOINTS } from './endpoints';
import { exchange, type Credentials } from './exchange';

/** `sandbox` asks for a file's run in that environment. */
export type Question = { source: Source; subject: Indicator; sandbox?: string };

export type Reply =
  | { state: 'assessed'; assessment: Assessment; raw: string }
  | { state: 'no-report'; checkedAt: number }
  | { state: 'in-progress' }
  | { state: 'not-checked'; problem: Problem };

/** Asks one endpoint about one indicator. */
export async function query(credentials: Credentials, { source, subject, sandbox }: Question): Promise<Reply> {
  const { path, parameter, read } = ENDPOINTS[source];
  const parameters = { [parameter]: formatIndicator(subject), ...(sandbox && { sandbox_type: sandbox }) };
  const reply = await exchange(credentials, { path, parameters });
  const checkedAt = Date.now();
  if (reply.state === 'nothing') return { state: 'no-report', checkedAt };
  if (reply.state !== 'answered') return reply;
  const reading = read(reply.body, subject);
  if (reading === 'no-report' && !reply.isPartial) return { state: 'no-report', checkedAt };
  if (!reading || reading === 'no-report') return { state: 'not-checked', problem: reply.unreadable };
  return { state: 'assessed', assessment: { ...reading, checkedAt }, raw: reply.raw };
}
