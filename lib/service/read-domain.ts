import { z } from 'zod';
import { payload, verdict } from './lenient';
import { intelligenceFields, readIntelligence, registration, type Reading } from './wire-parts';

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
