import { z } from 'zod';
import type { Block, Run, Section } from '@/lib/intel/report';
import { sandboxName, sandboxOf } from '../sandboxes';
import { count, dictionary, list, longText, payload, record, scalar, scalars, texts, time } from '../replies/fields';
import { behaviourFields, droppedFiles, networkActivity, processTree, signatures } from './behaviour';
import { code, day, facts, parts, sections, table, value } from './blocks';
import { engineResults } from './url';

const sandboxFields = { ...scalars('sandbox_type'), sandbox_type_list: texts };

const staticFields = record({
  basic: record(scalars('file_type', 'ssdeep')),
  details: record({
    pe_basic: record({
      ...scalars('import_hash', 'entry_point', 'entry_point_section', 'image_base'),
      time_stamp: time,
      peid: texts,
    }),
    pe_signatures: record(scalars('verified', 'product', 'description')),
    pe_version_info: list(record(scalars('name', 'value'))),
    pe_sections: list(
      record({ ...scalars('name', 'virtual_address', 'size_of_data', 'SectionPermission'), entropy: count }),
    ),
    pe_imports: list(record({ ...scalars('dll'), imports: list(record(scalars('name'))) })),
    pe_exports: list(record(scalars('name', 'ordinal', 'address'))),
    pe_resources: list(record(scalars('name', 'filetype', 'language', 'size'))),
    pe_detect: record({ urls: list(longText) }),
  }),
});

const schema = z.object({
  summary: record({
    ...scalars(
      'file_name',
      'file_type',
      'malware_type',
      'malware_family',
      'multi_engines',
      'md5',
      'sha1',
      'sample_sha256',
    ),
    ...sandboxFields,
    file_size: count,
    threat_score: count,
    submit_time: time,
    last_detection_time: time,
    scenes: texts,
    tag: record({ s: texts, x: texts }),
  }),
  multiengines: record({ result: dictionary(scalar), ...scalars('detect_rate') }),
  static: staticFields,
  strings: dictionary(list(longText)),
  ...behaviourFields,
});

function staticDetails(wire: z.output<typeof staticFields>): (Block | undefined)[] {
  const { basic, details: pe } = wire ?? {};
  const signer = [pe?.pe_signatures?.verified, pe?.pe_signatures?.product, pe?.pe_signatures?.description];
  return [
    facts({
      Format: basic?.file_type,
      Signature: parts(' · ', ...signer.filter((each) => each !== 'n/a')),
      Compiled: day(pe?.pe_basic?.time_stamp),
      'Entry point': code(parts(' in ', pe?.pe_basic?.entry_point, pe?.pe_basic?.entry_point_section)),
      'Image base': code(pe?.pe_basic?.image_base),
      'Built with': pe?.pe_basic?.peid,
      'Import hash': code(pe?.pe_basic?.import_hash),
      ssdeep: code(basic?.ssdeep),
    }),
    table(pe?.pe_version_info ?? [], (entry) => ({ Field: entry.name, Value: entry.value }), 'Version'),
    table(
      pe?.pe_sections ?? [],
      (each) => ({
        Name: code(each.name),
        Address: code(each.virtual_address),
        Size: code(each.size_of_data),
        Rights: code(each.SectionPermission),
        Entropy: each.entropy?.toFixed(2),
      }),
      'Sections',
    ),
    table(
      pe?.pe_imports ?? [],
      ({ dll, imports }) => ({ Library: dll, Functions: code(imports.flatMap(({ name }) => name ?? []).join(', ')) }),
      'Imports',
    ),
    table(
      pe?.pe_exports ?? [],
      ({ name, ordinal, address }) => ({ Name: code(name), Ordinal: ordinal, Address: code(address) }),
      'Exports',
    ),
    table(
      pe?.pe_resources ?? [],
      (each) => ({ Name: each.name, Type: each.filetype, Language: each.language, Size: code(each.size) }),
      'Resources',
    ),
    table(pe?.pe_detect?.urls ?? [], (url) => ({ URL: value(url) }), 'URLs in the file'),
  ];
}

/** Strings are keyed by a process id and a serial number, by the file's hash, or by `pcap`. */
function originOf(key: string): string {
  if (key === 'pcap') return 'Network capture';
  return /^[\da-f]{32,}$/i.test(key) ? 'The file' : key.replace(/^(\d+)_\d+$/, 'Process $1');
}

export function fileReport(body: unknown): Section[] {
  const wire = schema.parse(payload(body));
  const { summary, multiengines } = wire;
  const environment = summary?.sandbox_type;
  const strings = Object.entries(wire.strings).flatMap(([key, all]) =>
    all.map((text) => ({ text, origin: originOf(key) })),
  );
  return sections({
    File: [
      facts({
        Malware: parts(' · ', summary?.malware_type, summary?.malware_family),
        'Threat score': summary?.threat_score !== undefined && summary.threat_score >= 0 && summary.threat_score,
        'Engines that flag it': summary?.multi_engines ?? multiengines?.detect_rate,
        Name: summary?.file_name,
        Type: summary?.file_type,
        Bytes: summary?.file_size,
        Tags: parts(', ', ...(summary?.tag?.x ?? []), ...(summary?.tag?.s ?? []), ...(summary?.scenes ?? [])),
        Sandbox: environment && parts(' · ', sandboxName(environment), environment),
        Submitted: day(summary?.submit_time),
        'Last scanned': day(summary?.last_detection_time),
        'SHA-256': value(summary?.sample_sha256),
        'SHA-1': value(summary?.sha1),
        MD5: value(summary?.md5),
      }),
    ],
    Behaviour: [signatures(wire)],
    Processes: [processTree(wire)],
    Network: networkActivity(wire),
    'Dropped files': [droppedFiles(wire)],
    Engines: engineResults(multiengines?.result ?? {}),
    'Static details': staticDetails(wire.static),
    Strings: [table(strings, ({ text, origin }) => ({ String: code(text), 'Found in': origin }))],
  });
}

export function runsIn(body: unknown): Run[] {
  const summary = record(sandboxFields).parse(payload(body).summary);
  return [...new Set([summary?.sandbox_type, ...(summary?.sandbox_type_list ?? [])])].flatMap(
    (id) => sandboxOf(id) ?? [],
  );
}
