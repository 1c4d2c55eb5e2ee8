// Builds a source that gives a second opinion. The source says how to ask and how to read. This does the rest.
import type { Indicator } from '@/lib/finder';
import { failed, noReport, type Assessment, type Failed, type Question, type Verdict } from '@/lib/intel/findings';
import type { Unanswered } from '@/lib/intel/findings';
import type { Section } from '@/lib/intel/report';
import { isThreat } from '@/lib/intel/verdict';
import type { Call, Send } from '@/lib/platform/gateway/gateway';
import type { HttpRequest } from '@/lib/platform/gateway/http';
import type { Setup } from '@/lib/platform/settings/setup';
import { connectionOf, givenFor } from '@/lib/platform/settings/sources';
import type { Offer, RemoteSource, SourceOptions } from '@/lib/sources/source';
import { parseJson } from './fields';
import { problemIn, type JsonReply, type Words } from './refusals';

/** What a reply says of a value. `nothing` means that the source does not know it. */
export type Reading =
  | 'nothing'
  | (Partial<Pick<Assessment, 'verdict' | 'labels' | 'reasons' | 'facts'>> & { report(address: string): Section[] });

export type Request = Call & Omit<HttpRequest, 'url' | 'followsRedirects'> & { path: string };

export type Definition<Threshold extends string> = {
  id: string;
  name: string;
  offer: Omit<Offer, 'thresholds' | 'options'>;
  defaults: Partial<SourceOptions> & Pick<SourceOptions, 'cacheHours' | 'perMinute' | 'perDay'>;
  /** The name of the header that holds the key. */
  keyHeader: string;
  /** Its reports are of attacks from an address, and say nothing of traffic to it. */
  isInbound?: boolean;
  questions: RemoteSource['questions'];
  request(subject: Indicator): Request | Promise<Request>;
  /** A second request, for a value that the first did not find. Its reply is used only if it says something. */
  fallback?(subject: Indicator): Request;
  /** Whether the reply is the source's way to say “not found” with an error status. */
  isNotFound?(reply: JsonReply): boolean;
  /** The failure that a reply stands for, where its status alone does not say. */
  refusal?(reply: JsonReply): Failed['problem'] | undefined;
  /** Gives nothing if the body is not of the expected shape. */
  read(body: unknown, subject: Indicator): Reading | undefined;
  words?: Words;
  thresholds?: Record<Threshold, { label: string; value: number }>;
  /** With this, the verdict is worked out from `facts.scores` whenever it is shown, so a new threshold costs no lookup. */
  judge?(scores: Partial<Record<string, number>>, thresholds: Record<Threshold, number>, subject: Indicator): Verdict;
};

/** A shorter key could be an ordinary word of a reply. */
const SHORTEST_KEY_BLANKED = 12;

type Answered = { state: 'assessed'; assessment: Assessment; raw?: string };

export function furtherSource<Threshold extends string = never>(definition: Definition<Threshold>): RemoteSource {
  const { id, name, offer, keyHeader, words } = definition;
  const thresholds: Offer['thresholds'] = definition.thresholds ?? {};
  const usual = Object.fromEntries(Object.entries(thresholds).map(([each, { value }]) => [each, value]));
  const who = { id, ...offer };

  function options({ settings, policy }: Setup): SourceOptions {
    const own = settings.sources[id];
    const onHover = givenFor(policy.sources, who)?.onHover ?? own?.onHover ?? definition.defaults.onHover ?? false;
    return { ...definition.defaults, ...own, onHover, thresholds: { ...usual, ...own?.thresholds } };
  }

  function assessed(reading: Reading, raw: string): Answered {
    if (reading === 'nothing') return { state: 'assessed', assessment: noReport(Date.now()) };
    const { verdict = 'unknown', labels = [], reasons = [], facts = {} } = reading;
    const assessment = { verdict, labels, reasons, facts, allowListed: false, checkedAt: Date.now() };
    return { state: 'assessed', assessment, raw };
  }

  function interpret(reply: JsonReply, raw: string, subject: Indicator): Answered | Failed {
    if (definition.isNotFound?.(reply)) return assessed('nothing', raw);
    const problem = definition.refusal?.(reply) ?? problemIn(reply);
    const reading = !problem && definition.read(reply.body, subject);
    return reading ? assessed(reading, raw) : failed(problem ?? { kind: 'unreadable' });
  }

  async function call(send: Send, subject: Indicator, request: Request): Promise<Answered | Unanswered> {
    const { path, method, json, form } = request;
    const result = await send<Answered>(request, async ({ address, key }, http) => {
      const headers = { Accept: 'application/json', [keyHeader]: key };
      const received = await http.request({ url: address + path, method, headers, json, form });
      if (received.state === 'failed') return received;
      // A gateway may quote the request in its reply.
      const raw = key.length < SHORTEST_KEY_BLANKED ? received.body : received.body.replaceAll(key, '[key]');
      return interpret({ ...received, url: address + path, body: parseJson(raw) }, raw, subject);
    });
    return result.state === 'failed' ? failed({ words: words?.[result.problem.kind], ...result.problem }) : result;
  }

  async function ask({ subject }: Question, send: Send): Promise<Answered | Unanswered> {
    const first = await call(send, subject, await definition.request(subject));
    if (first.state !== 'assessed' || !first.assessment.hasNoReport || !definition.fallback) return first;
    const second = await call(send, subject, definition.fallback(subject));
    const isDropped = second.state === 'failed' && second.problem.kind === 'connection-changed';
    return second.state === 'assessed' || isDropped ? second : first;
  }

  function judged(assessment: Assessment, subject: Indicator, setup: Setup): Assessment {
    const { scores } = assessment.facts;
    const chosen = options(setup).thresholds as Record<Threshold, number>;
    const verdict = (scores && definition.judge?.(scores, chosen, subject)) ?? assessment.verdict;
    if (isThreat(verdict))
      return { ...assessment, verdict, ...(definition.isInbound && { direction: { inbound: verdict } }) };
    // One engine's name for a value that is no threat would only alarm.
    return { ...assessment, verdict, labels: assessment.labels.filter(({ kind }) => kind === 'neutral') };
  }

  return {
    kind: 'remote',
    id,
    name,
    canSayBenign: false,
    offer: { ...offer, thresholds, options },
    usageKey: id,
    connection: (setup) => connectionOf(setup, who),
    endpoints: { [id]: { name } },
    limits: options,
    questions: definition.questions,
    ask,
    judged,
    report({ subject, address = '' }, raw) {
      const reading = definition.read(parseJson(raw), subject);
      const sections = typeof reading === 'object' ? reading.report(address) : [];
      return {
        name,
        sections: sections.map((each) => ({ ...each, title: each.title ? `${name}: ${each.title}` : name })),
      };
    },
  };
}
