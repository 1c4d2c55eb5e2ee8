// A search of the threat reports as the service takes it: a JSON body for v3, and a query for the older list.
import {
  FLAG_FILTERS,
  LIST_FILTERS,
  PAGE_SIZE,
  type FlagFilter,
  type ListFilter,
  type Search,
} from '@/lib/intel/threat-reports';
import type { ApiCall } from './exchange';

const LIST_NAMES: Record<ListFilter, { v3: string; v2?: string }> = {
  type: { v3: 'threat_type_list', v2: 'threat_type' },
  severity: { v3: 'severity_list', v2: 'severity' },
  category: { v3: 'category_list', v2: 'category' },
  actor: { v3: 'threat_actor_list', v2: 'threat_actor' },
  region: { v3: 'target_region_list', v2: 'target_region' },
  regionCode: { v3: 'target_region_code' },
  industry: { v3: 'target_industry_list', v2: 'target_industry' },
  org: { v3: 'target_org_list', v2: 'target_org' },
  product: { v3: 'target_product_list', v2: 'target_product' },
  orgIndustry: { v3: 'industry_of_target_org' },
  orgRegion: { v3: 'hq_region_of_target_org' },
};

const FLAG_NAMES: Record<FlagFilter, string> = {
  hasIndicators: 'has_iocs',
  hasCves: 'has_cves',
  hasRules: 'has_rules',
  labOnly: 'from_tb_lab',
};

function valuesOf(search: Search, filter: ListFilter): string[] {
  const values = search[filter] ?? [];
  // The service ignores threat types outside this category.
  if (filter === 'category' && !values.length && search.type?.length) return ['Incident Analysis'];
  if (filter === 'regionCode' || filter === 'orgRegion') return values.map((code) => code.toUpperCase());
  return filter === 'severity' ? values.map((level) => level.toLowerCase()) : values;
}

function fieldsOf(search: Search, version: 'v2' | 'v3'): [string, string | string[] | number | boolean][] {
  const { query = '', from, to, cursor } = search;
  const lists = LIST_FILTERS.map((filter) => [LIST_NAMES[filter][version] ?? '', valuesOf(search, filter)] as const);
  const optional = {
    ...Object.fromEntries(lists.filter(([name, values]) => name && values.length)),
    ...Object.fromEntries(FLAG_FILTERS.filter((filter) => search[filter]).map((filter) => [FLAG_NAMES[filter], true])),
    ...(from && { published_from: `${from}T00:00:00Z` }),
    ...(to && { published_to: `${to}T23:59:59Z` }),
    ...(cursor && { cursor }),
  };
  return Object.entries({ ...((query || version === 'v3') && { query }), limit: PAGE_SIZE, ...optional });
}

export const searchCall = (search: Search): ApiCall => ({
  path: '/v3/reports/list',
  body: Object.fromEntries(fieldsOf(search, 'v3')),
});

export const olderSearchCall = (search: Search): ApiCall => ({
  method: 'GET',
  path: '/v2/reports/list',
  parameters: Object.fromEntries(fieldsOf(search, 'v2').map(([name, given]) => [name, String(given)])),
});

export const notInOlderSearch = (search: Search): ListFilter[] =>
  LIST_FILTERS.filter((filter) => search[filter]?.length && !LIST_NAMES[filter].v2);

export const reportCall = (id: string): ApiCall => ({ method: 'GET', path: `/v2/reports/${encodeURIComponent(id)}` });
