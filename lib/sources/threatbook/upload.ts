// Sends a file for analysis, and reads the reply.
import { z } from 'zod';
import { failed, type Failed } from '@/lib/intel/findings';
import type { KeyedConnection } from '@/lib/platform/gateway/gateway';
import { postForm } from '@/lib/platform/gateway/post-form';
import { interpret } from './exchange';
import { onlyWordIn, PERIODS } from './refusals';
import { count, scalars } from '@/lib/sources/kit/fields';
import { payload } from './replies/fields';

const schema = z.object({ ...scalars('sha256', 'permalink', 'msg'), response_code: count });

/** `partial` names the limit that cut the analysis short. */
type Accepted = {
  state: 'accepted';
  sha256?: string;
  permalink?: string;
  partial?: 'rate' | (typeof PERIODS)[number] | 'unnamed';
};

export async function upload(
  { address, key }: KeyedConnection,
  file: File,
  { sandbox, runSeconds }: { sandbox?: string; runSeconds: number },
  onProgress: (share: number) => void,
): Promise<Accepted | Failed> {
  const parameters = new URLSearchParams({
    apikey: key,
    ...(sandbox && { sandbox_type: sandbox }),
    run_time: String(runSeconds),
  });
  const form = new FormData();
  form.append('file', file);
  const received = await postForm(new URL(`${address}/v2/file/upload?${parameters}`), form, onProgress);
  const reply = received.state === 'failed' ? received : interpret(received, key);
  if (reply.state === 'failed') return reply;
  if (reply.state === 'nothing') return failed({ kind: 'unreadable' });

  const { sha256, permalink, response_code: code, msg } = schema.parse(payload(reply.body));
  const accepted = { state: 'accepted', sha256: sha256?.toLowerCase(), permalink } as const;
  if (reply.state === 'in-progress') return accepted;
  if (reply.isPartial) return { ...accepted, partial: onlyWordIn(msg ?? '', ['rate', ...PERIODS]) ?? 'unnamed' };
  return sha256 || code === 200 ? accepted : failed(reply.unreadable);
}
