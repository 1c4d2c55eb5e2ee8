import type { Block, Run, Section } from '@/lib/intel/report';
import type { FileReply } from '../replies/file';
import { sandboxName, sandboxOf } from '../sandboxes';
import { droppedFiles, networkActivity, processTree, signatures } from './behaviour';
import { code, day, facts, id, joinUnique, sections, table, value } from '@/lib/sources/kit/blocks';
import { engineResults } from './url';

function staticDetails(details: FileReply['static']): (Block | undefined)[] {
  const { basic, details: pe } = details ?? {};
  const signer = [pe?.pe_signatures?.verified, pe?.pe_signatures?.product, pe?.pe_signatures?.description];
  return [
    facts({
      Format: basic?.file_type,
      Signature: joinUnique(' · ', ...signer.filter((each) => each !== 'n/a')),
      Compiled: day(pe?.pe_basic?.time_stamp),
      'Entry point': code(joinUnique(' in ', pe?.pe_basic?.entry_point, pe?.pe_basic?.entry_point_section)),
      'Image base': code(pe?.pe_basic?.image_base),
      'Built with': pe?.pe_basic?.peid,
      'Import hash': id(pe?.pe_basic?.import_hash),
      ssdeep: id(basic?.ssdeep),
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

export function fileReport(reply: FileReply): Section[] {
  const { summary, multiengines } = reply;
  const environment = summary?.sandbox_type;
  const strings = Object.entries(reply.strings).flatMap(([key, all]) =>
    all.map((text) => ({ text, origin: originOf(key) })),
  );
  return sections({
    File: [
      facts({
        Malware: joinUnique(' · ', ...(summary?.malware_type ?? []), ...(summary?.malware_family ?? [])),
        'Threat score': summary?.threat_score !== undefined && summary.threat_score >= 0 && summary.threat_score,
        'Engines that flag it': summary?.multi_engines ?? multiengines?.detect_rate,
        Name: summary?.file_name,
        Type: summary?.file_type,
        Bytes: summary?.file_size,
        Tags: joinUnique(', ', ...(summary?.tag?.x ?? []), ...(summary?.tag?.s ?? []), ...(summary?.scenes ?? [])),
        Sandbox: environment && joinUnique(' · ', sandboxName(environment), environment),
        Submitted: day(summary?.submit_time),
        'Last scanned': day(summary?.last_detection_time),
        'SHA-256': value(summary?.sample_sha256),
        'SHA-1': value(summary?.sha1),
        MD5: value(summary?.md5),
      }),
    ],
    Behaviour: [signatures(reply)],
    Processes: [processTree(reply)],
    Network: networkActivity(reply),
    'Dropped files': [droppedFiles(reply)],
    Engines: engineResults(multiengines?.result ?? {}),
    'Static details': staticDetails(reply.static),
    Strings: [table(strings, ({ text, origin }) => ({ String: code(text), 'Found in': origin }))],
  });
}

export function sandboxRuns({ summary }: FileReply): Run[] {
  return [...new Set([summary?.sandbox_type, ...(summary?.sandbox_type_list ?? [])])].flatMap(
    (name) => sandboxOf(name) ?? [],
  );
}
