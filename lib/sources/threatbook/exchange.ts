// One call to the service, up to the point where its reply is known to be a success.
import { z } from 'zod';
import { failed, type Failed } from '@/lib/intel/findings';
import type { Problem } from '@/lib/intel/problem';
import { count, isObject, parseJson, text } from '@/lib/sources/kit/fields';
import { problemOf } from './refusals';
import type { KeyedConnection } from '@/lib/platform/gateway/gateway';
import type { Http, Received } from '@/lib/platform/gateway/http';

export type ApiCall = { method?: 'GET'; path: string; parameters?: Record<string, string>; body?: object };

export type Exchanged =
  /** `unreadable` is what to report if the body turns out to hold nothing of use. */
  | { state: 'answered'; body: unknown; raw: string; unreadable: Problem; isPartial?: true }
  | { state: 'nothing' }
  | { state: 'in-progress'; body?: unknown }
  | Failed;

/** A shorter key could be an ordinary word of a reply, and blanking that would change its meaning. */
const SHORTEST_KEY_BLANKED_IN_DATA = 12;

const envelope = z.object({ response_code: count, msg: text });

const blank = (written: string, key: string) =>
  written.replaceAll(key, '[key]').replaceAll(encodeURIComponent(key), '[key]');

export function interpret(received: Received, key: string): Exchanged {
  // Replies can echo the key: gateways quote the request, and some links in the data are signed with it.
  const raw = key.length >= SHORTEST_KEY_BLANKED_IN_DATA ? blank(received.body, key) : received.body;
  const body = parseJson(raw);
  const { response_code: code, msg } = envelope.parse(isObject(body) ? body : {});
  // A gateway may pass an error on under 200.
  const status = received.status === 200 && code && code > 200 ? code : received.status;
  const message = code === undefined && msg === undefined ? undefined : blank(msg ?? '', key);

  if (status === 202 && (message !== undefined || !raw)) return { state: 'in-progress', body };
  if (status === 204 || (status === 404 && /no report/i.test(message ?? ''))) return { state: 'nothing' };
  // A quota has cut the reply short. What is there can be used; what is not, is missing for that reason.
  if (status === 206)
    return { state: 'answered', body, raw, unreadable: problemOf(status, `${message} quota`, null), isPartial: true };
  if (status !== 200) return failed(problemOf(status, message, received.retryAfter));
  const seemsOurs = message !== undefined || /^\s*\{\s*"(?:data|msg|response_code)"/.test(raw);
  return {
    state: 'answered',
    body,
    raw,
    unreadable: seemsOurs ? { kind: 'unreadable' } : { kind: 'not-the-service', status },
  };
}

export async function exchange(
  { address, key }: KeyedConnection,
  http: Http,
  { method, path, parameters, body }: ApiCall,
): Promise<Exchanged> {
  const url = `${address}${path}?${new URLSearchParams({ apikey: key, ...parameters })}`;
  const received = await http.request({
    url,
    method: method ?? 'POST',
    headers: { Accept: 'application/json' },
    json: body,
  });
  return received.state === 'failed' ? received : interpret(received, key);
}
