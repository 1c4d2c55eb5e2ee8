import type { Block, Section } from '@/lib/intel/report';
import type { UrlReply } from '../replies/url';
import { sandboxName } from '../sandboxes';
import { bad, code, day, facts, joinUnique, sections, table, value, verdictCell } from '@/lib/sources/kit/blocks';

/** A row for each engine that found something, and a line for the others. */
export function engineResults(results: Record<string, string | undefined>): (Block | undefined)[] {
  const engines = Object.entries(results).flatMap(([name, result]) =>
    result ? { name, result, word: result.toLowerCase() } : [],
  );
  const namesWith = (word: string) => engines.filter((engine) => engine.word === word).map(({ name }) => name);
  const hits = engines.filter(({ word }) => word !== 'safe' && word !== 'whitelist');
  return [
    table(hits, ({ name, result }) => ({ Engine: name, Result: bad(result) })),
    facts({ 'Allow-listed by': namesWith('whitelist'), 'Nothing found by': namesWith('safe') }),
  ];
}

export function urlReport({ multiengines, me_ratio, sandbox, details }: UrlReply): Section[] {
  const scans = [...(details?.historyScans ?? []), ...(details?.historyScan ?? [])];
  const unscanned = (details?.sha256s ?? []).filter((hash) => !scans.some(({ sha256 }) => sha256 === hash));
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
        Result: verdictCell(sandbox?.threat_level),
        File: joinUnique(' · ', sandbox?.file_name, sandbox?.file_type),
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
