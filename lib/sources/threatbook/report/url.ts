import { z } from 'zod';
import type { Block, Section } from '@/lib/intel/report';
import { sandboxName } from '../sandboxes';
import { isThreat } from '@/lib/intel/verdict';
import { dictionary, list, payload, record, scalar, scalars, texts, time, verdict } from '../replies/fields';
import { bad, capital, code, day, facts, parts, sections, table, value } from './blocks';

const schema = z.object({
  multiengines: dictionary(scalar),
  ...scalars('me_ratio'),
  sandbox: record({
    ...scalars('file_name', 'file_type', 'sample_sha256', 'sb_status', 'sandbox_type'),
    threat_level: verdict,
    submit_time: time,
    tag: record({ s: texts, x: texts }),
  }),
  details: record({
    ...scalars('ip', 'finalUrl', 'httpStatusCode'),
    lastSeen: time,
    headers: dictionary(scalar),
    sha256s: texts,
    historyScans: list(record(scalars('fileName', 'sha256', 'multiEngines', 'fileType'))),
    historyScan: list(record(scalars('fileName', 'sha256', 'multiEngines', 'fileType'))),
  }),
});

/** A row for each engine that found something, and a line for the others. */
export function engineResults(results: Record<string, string | undefined>): (Block | undefined)[] {
  const engines = Object.entries(results).flatMap(([name, result]) =>
    result ? { name, result, word: result.toLowerCase() } : [],
  );
  const saying = (word: string) => engines.filter((engine) => engine.word === word).map(({ name }) => name);
  const hits = engines.filter(({ word }) => word !== 'safe' && word !== 'whitelist');
  return [
    table(hits, ({ name, result }) => ({ Engine: name, Result: bad(result) })),
    facts({ 'Allow-listed by': saying('whitelist'), 'Nothing found by': saying('safe') }),
  ];
}

export function urlReport(body: unknown): Section[] {
  const { multiengines, me_ratio, sandbox, details } = schema.parse(payload(body));
  const scans = [...(details?.historyScans ?? []), ...(details?.historyScan ?? [])];
  const unscanned = (details?.sha256s ?? []).filter((hash) => !scans.some(({ sha256 }) => sha256 === hash));
  const level = capital(sandbox?.threat_level);
  return sections({
    'URL scan': [
      facts({
        'Engines that flag it': me_ratio,
        'Ends at': value(details?.finalUrl),
        'Served from': value(details?.ip),
        'HTTP status': details?.httpStatusCode !== '0' && details?.httpStatusCode,
        Scanned: day(details?.lastSeen),
      }),
    ],
    Engines: engineResults(multiengines),
    Sandbox: [
      facts({
        Result: isThreat(sandbox?.threat_level) ? bad(level) : level,
        File: parts(' · ', sandbox?.file_name, sandbox?.file_type),
        'SHA-256': value(sandbox?.sample_sha256),
        Tags: [...(sandbox?.tag?.x ?? []), ...(sandbox?.tag?.s ?? [])],
        Environment: sandbox?.sandbox_type && sandboxName(sandbox.sandbox_type),
        Status: sandbox?.sb_status !== 'OK' && sandbox?.sb_status,
        Submitted: day(sandbox?.submit_time),
      }),
    ],
    'Downloaded files': [
      table<Partial<(typeof scans)[number]>>([...scans, ...unscanned.map((sha256) => ({ sha256 }))], (scan) => ({
        'SHA-256': value(scan.sha256),
        Name: scan.fileName,
        Type: scan.fileType,
        Engines: scan.multiEngines,
      })),
    ],
    'Response headers': [
      table(Object.entries(details?.headers ?? {}), ([name, content]) => ({ Header: name, Value: code(content) })),
    ],
  });
}
