import { z } from 'zod';
import { formatIndicator, type Indicator } from '@/lib/finder';
import type { Assessment, Source } from '@/lib/intel/model';
import type { Problem } from '@/lib/intel/problem';
import { ENDPOINTS } from './endpoints';
import { count, isObject, text } from './lenient';
import { problemOf } from './refusals';
import { post, type Received } from './request';

export type Credentials = { address: string; key: string };
export type Question = { source: Source; subject: Indicator };

export type Reply =
  | { state: 'assessed'; assessment: Assessment; raw: string }
  | { state: 'no-report'; checkedAt: number }
  | { state: 'in-progress' }
  | { state: 'not-checked'; problem: Problem };

/** A shorter key could be an ordinary word of a reply, and blanking that would change its meaning. */
const SHORTEST_KEY_BLANKED_IN_DATA = 12;

const envelope = z.object({ response_code: count, msg: text });

const failed = (problem: Problem): Reply => ({ state: 'not-checked', problem });

const blank = (written: string, key: string) =>
  written.replaceAll(key, '[key]').replaceAll(encodeURIComponent(key), '[key]');

function parseJson(written: string): unknown {
  try {
    return JSON.parse(written);
  } catch {
    return undefined;
  }
}

function interpret({ source, subject }: Question, received: Received, key: string): Reply {
  // Replies can echo the key: gateways quote the request, and some links in the data are signed with it.
  const raw = key.length >= SHORTEST_KEY_BLANKED_IN_DATA ? blank(received.text, key) : received.text;
  const body = parseJson(raw);
  const { response_code: code, msg } = envelope.parse(isObject(body) ? body : {});
  // A gateway may pass an error on under 200.
  const status = received.status === 200 && code && code > 200 ? code : received.status;
  const message = code === undefined && msg === undefined ? undefined : blank(msg ?? '', key);

  if (status === 202 && (message !== undefined || !raw)) return { state: 'in-progress' };
  if (status === 404 && /no report/i.test(message ?? '')) return { state: 'no-report', checkedAt: Date.now() };
  if (status !== 200) return failed(problemOf(status, message, received.retryAfter));

  const reading = ENDPOINTS[source].read(body, subject);
  if (reading) return { state: 'assessed', assessment: { ...reading, checkedAt: Date.now() }, raw };
  const seemsOurs = message !== undefined || /^\s*\{\s*"(?:data|msg|response_code)"/.test(raw);
  return failed(seemsOurs ? { kind: 'unreadable' } : { kind: 'not-the-service', status });
}

/** One call to the service. It never throws: every way to fail is a problem with a name. */
export async function query({ address, key }: Credentials, question: Question): Promise<Reply> {
  const { path, parameter } = ENDPOINTS[question.source];
  const parameters = new URLSearchParams({ apikey: key, [parameter]: formatIndicator(question.subject) });
  const received = await post(`${address}${path}?${parameters}`);
  return 'kind' in received ? failed(received) : interpret(question, received, key);
}
