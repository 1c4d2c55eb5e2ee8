import { z } from 'zod';
import { overallVerdict } from '@/lib/intel/verdict';
import { flag, payload, verdict } from './fields';
import { intelligenceFields, networkFields, readIntelligence, readNetwork, type Reading } from './shared';

const schema = z.object({
  verdict,
  inbound_verdict: verdict,
  outbound_verdict: verdict,
  seen_in_honeypot: flag,
  ...intelligenceFields,
  ...networkFields,
});

export function readIp(body: unknown): Reading | undefined {
  const wire = schema.parse(payload(body));
  const { inbound_verdict: inbound, outbound_verdict: outbound } = wire;
  const overall = overallVerdict(wire.verdict, inbound, outbound);
  if (!overall) return undefined;
  return {
    verdict: overall,
    ...readIntelligence(wire, overall),
    direction: { inbound, outbound },
    facts: { network: readNetwork(wire), seenInHoneypot: wire.seen_in_honeypot },
  };
}
