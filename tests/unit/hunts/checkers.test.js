// The queries against their makers' own checkers, and against each tool's limits.
import { createRequire } from 'node:module';
import { EcsFlat } from '@elastic/ecs';
import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '@/lib/features/hunts';
import { HUNT_LANGUAGES } from '@/lib/platform/settings/pivot-templates';
import { EVERY_TYPE, lineOf, manyLines } from '../export/lines.js';
import { SKIPPED, validatorOf } from '../export/schemas.js';
import { luceneTerms, sigmaRules } from './evaluators.js';
import { partsOf } from './hunt.js';

const require = createRequire(import.meta.url);
require('@kusto/language-service-next/bridge.js');
require('@kusto/language-service-next/Kusto.Language.Bridge.js');
const { GlobalState, KustoCode, Symbols } = globalThis.Kusto.Language;

const HASHES = 'MD5 SHA1 SHA256';
const OF_PROCESS = 'InitiatingProcessMD5 InitiatingProcessSHA1 InitiatingProcessSHA256';
/** The columns that matter here, from Microsoft's table references. All but the times are strings. */
const TABLES = {
  DeviceNetworkEvents: `Timestamp RemoteIP RemoteUrl ${OF_PROCESS}`,
  DeviceFileEvents: `Timestamp FileOriginUrl FileOriginIP ${HASHES} ${OF_PROCESS}`,
  DeviceProcessEvents: `Timestamp ${HASHES} ${OF_PROCESS}`,
  DeviceTvmSoftwareVulnerabilities: 'CveId',
  EmailEvents: 'Timestamp SenderIPv4 SenderIPv6 SenderFromDomain SenderMailFromDomain',
  EmailUrlInfo: 'Timestamp Url',
  EmailAttachmentInfo: 'Timestamp SHA256',
  UrlClickEvents: 'Timestamp Url',
  CommonSecurityLog: 'TimeGenerated SourceIP DestinationIP DestinationHostName RequestURL FileHash',
  DnsEvents: 'TimeGenerated Name IPAddresses',
};

function faultsInKql(query) {
  const schemaOf = (columns) =>
    `(${columns.split(' ').map((name) => `${name}: ${name.startsWith('Time') ? 'datetime' : 'string'}`)})`;
  const tables = Object.entries(TABLES).map(([name, columns]) =>
    Symbols.TableSymbol.From(schemaOf(columns)).WithName(name),
  );
  const globals = GlobalState.Default.WithDatabase(new Symbols.DatabaseSymbol.ctor('logs', tables));
  const diagnostics = KustoCode.ParseAndAnalyze(query, globals).GetDiagnostics();
  return Array.from({ length: diagnostics.Count }, (_, at) => diagnostics.getItem(at).Message);
}

const defaultFields = (language) =>
  Object.entries(LANGUAGES[language].defaults).flatMap(([kind, names]) =>
    kind === 'scope' ? [] : names.split(', ').map((name) => [kind, name]),
  );

test('every default KQL field is a column of a table that is searched', () => {
  const columns = Object.values(TABLES).join(' ').split(' ');
  expect(defaultFields('kql').filter(([, name]) => !columns.includes(name))).toEqual([]);
  expect(LANGUAGES.kql.defaults.scope.split(', ')).toEqual(Object.keys(TABLES));
});

test('Microsoft’s parser notices a fault', () => {
  const [query] = partsOf('kql', EVERY_TYPE);
  expect(faultsInKql(query.replace('let loupe_ip', 'let other'))).not.toEqual([]);
});

test.each(['elastic', 'lucene'])('every default %s field is in ECS with the right type, or is Wazuh’s', (language) => {
  for (const [kind, name] of defaultFields(language).filter(([, each]) => !/^(?:data|syscheck)\./.test(each)))
    expect(kind === 'ip' ? ['ip'] : ['keyword', 'wildcard'], name).toContain(EcsFlat[name]?.type);
});

describe.each([
  ['1 value', [lineOf('https://example.com/a')]],
  ['every type', EVERY_TYPE],
  ['20,000 values', manyLines(20_000)],
])('a hunt for %s', { timeout: 180_000 }, (_, lines) => {
  test('passes Microsoft’s parser, within the limit of has_any', () => {
    const range = lines.length > 1 ? { days: 30 } : { from: '2031-01-01', to: '2031-01-31' };
    for (const query of partsOf('kql', lines, { range })) {
      expect(faultsInKql(query)).toEqual([]);
      for (const [list] of query.matchAll(/let loupe_(?!url)[^\]]*/g))
        expect(list.split(',').length).toBeLessThanOrEqual(10_000);
    }
  });

  test('passes the Sigma schema', ({ skip }) => {
    const faultsIn = validatorOf('sigma-detection-rule-schema.json') ?? skip(SKIPPED);
    const rules = partsOf('sigma', lines).flatMap(sigmaRules);
    expect(rules.flatMap(faultsIn)).toEqual([]);
    expect(faultsIn({ ...rules[0], level: 'some' })).not.toEqual([]);
  });

  test('stays within the limits of Elasticsearch and OpenSearch', () => {
    for (const query of partsOf('elastic', lines)) expect(query.length).toBeLessThanOrEqual(1_000_000);
    for (const terms of partsOf('lucene', lines).map(luceneTerms)) {
      expect(terms.length).toBeLessThan(1024);
      expect(terms.filter((term) => term.startsWith('/') && term.length > 1002)).toEqual([]);
    }
  });

  test.each(HUNT_LANGUAGES)('has every value in a numbered part in %s', (language) => {
    const parts = partsOf(language, lines);
    const written = new Set(parts.join().replaceAll('\\', '').match(/h\d+x/g));
    expect(written.size).toBe(lines.filter(({ indicator }) => /h\d+x/.test(indicator.value)).length);
    parts.forEach((query, at) =>
      expect(query).toMatch(parts.length > 1 ? `part ${at + 1} of ${parts.length}` : /Searches the /),
    );
  });
});
