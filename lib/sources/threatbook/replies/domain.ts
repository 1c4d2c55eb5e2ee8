import { z } from 'zod';
import { payload, verdict } from './fields';
import { intelligenceFields, readIntelligence, registration, type Reading } from './shared';

const schema = z.object({
  verdict,
  whois: registration,
  ...intelligenceFields,
});

export function readDomain(body: unknown): Reading | undefined {
  const wire = schema.parse(payload(body));
  if (!wire.verdict) return undefined;
  return { verdict: wire.verdict, ...readIntelligence(wire, wire.verdict), facts: { registration: wire.whois } };
}
