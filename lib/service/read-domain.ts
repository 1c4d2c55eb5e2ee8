import { z } from 'zod';
import { payload, record, text, time, verdict } from './lenient';
import { intelligenceFields, readIntelligence, type Reading } from './wire-parts';

const schema = z.object({
  verdict,
  whois: record({ cdate: time, registrar_name: text, registrant_company: text }),
  ...intelligenceFields,
});

export function readDomain(body: unknown): Reading | undefined {
  const wire = schema.parse(payload(body));
  if (!wire.verdict) return undefined;
  const { whois } = wire;
  return {
    verdict: wire.verdict,
    ...readIntelligence(wire, wire.verdict),
    facts: {
      registration: { createdAt: whois?.cdate, registrar: whois?.registrar_name, owner: whois?.registrant_company },
    },
  };
}
