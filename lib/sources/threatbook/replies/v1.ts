// The community report and the v1 endpoints, which state labels and no verdict.
import { z } from 'zod';
import { verdictFromLabels } from '../labels';
import { payload, record, time } from './fields';
import { judgmentFields, networkFields, readJudgments, readNetwork, registration, type Reading } from './shared';

const schema = z.object({
  summary: record({ ...judgmentFields, last_seen: time }),
  cur_whois: registration,
  ...networkFields,
});

/** The verdict rests on the labels alone, so finding no threat among them counts only if all could be read. */
const wholeSummary = z.object({
  summary: z.union([
    z.object({ judgments: z.array(z.string()) }),
    z.object({ judgments: z.null().optional(), whitelist: z.boolean() }),
  ]),
});

export function readV1(body: unknown): Reading | undefined {
  const fields = payload(body);
  const { summary, cur_whois, ...network } = schema.parse(fields);
  if (!summary) return undefined;
  const allowListed = summary.whitelist ?? false;
  const verdict = verdictFromLabels(summary.judgments, allowListed);
  const restsOnAbsence = !allowListed && (verdict === 'unknown' || verdict === 'benign');
  if (restsOnAbsence && !wholeSummary.safeParse(fields).success) return undefined;

  const labels = summary.judgments.filter((label) => verdictFromLabels([label], false) === verdict);
  return {
    verdict,
    labels: readJudgments(summary),
    reasons: labels.length && verdict !== 'unknown' ? [{ labels, updatedAt: summary.last_seen, expired: false }] : [],
    allowListed,
    facts: { network: readNetwork(network), registration: cur_whois },
  };
}
