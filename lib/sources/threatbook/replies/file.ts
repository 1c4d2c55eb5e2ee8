import { z } from 'zod';
import { readIndicators } from '@/lib/finder';
import { bare, isHash } from '@/lib/intel/indicator';
import { mergeLabels } from '../labels';
import { sandboxOf } from '../sandboxes';
import { count, flag, payload, ratio, record, text, texts, verdict } from './fields';
import type { Reading } from './shared';

const schema = z.object({
  summary: record({
    threat_level: verdict,
    malware_type: texts,
    malware_family: texts,
    tag: record({ x: texts }),
    is_whitelist: flag,
    threat_score: count,
    multi_engines: ratio,
    file_name: text,
    file_type: text,
    file_size: count,
    md5: text,
    sha1: text,
    sample_sha256: text,
    sandbox_type: text,
  }),
  multiengines: record({ detect_rate: ratio }),
});

export function readFile(body: unknown): Reading | undefined {
  const { summary, multiengines } = schema.parse(payload(body));
  if (!summary?.threat_level) return undefined;
  // Many samples were submitted under their hash, which is no name.
  const name = /^[\da-f]{32,64}$/i.test(summary.file_name ?? '') ? undefined : summary.file_name;
  return {
    verdict: summary.threat_level,
    labels: mergeLabels([{ names: [...summary.malware_type, ...summary.malware_family, ...(summary.tag?.x ?? [])] }]),
    reasons: [],
    allowListed: summary.is_whitelist ?? false,
    hashes: [summary.md5, summary.sha1, summary.sample_sha256].flatMap((hash = '') =>
      readIndicators(hash).filter(isHash).map(bare),
    ),
    facts: {
      sandbox: sandboxOf(summary.sandbox_type),
      engines: summary.multi_engines ?? multiengines?.detect_rate,
      file: { name, type: summary.file_type, bytes: summary.file_size, score: summary.threat_score },
    },
  };
}
