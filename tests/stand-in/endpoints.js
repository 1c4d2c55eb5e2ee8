// What each endpoint accepts and answers. An answer is `{ status, msg }`, or the body of a success.
import { isIP, isIPv6 } from 'node:net';
import {
  communityRecord,
  compromiseRecord,
  domainRecord,
  fileRecord,
  ipRecord,
  olderDomainRecord,
  olderIpRecord,
  urlRecord,
  vulnerabilityRecord,
} from './records.js';
import { reportById, searchOlderReports, searchReports } from './reports.js';
import { SAMPLES, URLS } from './stories.js';
import { answerUpload, uploadedSample } from './uploads.js';

const IN_PROGRESS = { status: 202, msg: ' In Progress' };

const isDomain = (value) => !isIP(value) && /^(?:[\w-]+\.)+[a-z][a-z\d-]+$/.test(value);
export const hostIn = (resource) =>
  isIPv6(resource) ? resource : resource.replace(/:\d+$/, '').replace(/^\[|\]$/g, '');

/** `asked` counts the earlier calls for the same subject, and `story` is one that a test has set. An endpoint that `isNewer` is not in the older plan. */
export const ENDPOINTS = {
  '/v1/community/ip': { parameter: 'resource', accepts: isIP, answer: communityRecord, isFree: true },
  '/v2/ip/query': { parameter: 'resource', accepts: isIP, answer: ipRecord, isNewer: true },
  '/v1/ip/query': { parameter: 'resource', accepts: isIP, answer: olderIpRecord },
  '/v2/domain/query': { parameter: 'resource', accepts: isDomain, answer: domainRecord, isNewer: true },
  '/v1/domain/query': { parameter: 'resource', accepts: isDomain, answer: olderDomainRecord },
  '/v2/vulnerability/query': {
    parameter: 'vuln_id',
    accepts: (id) => /^CVE-\d{4}-\d+$/.test(id),
    answer: vulnerabilityRecord,
  },
  '/v3/reports/list': {
    isNewer: true,
    answer: (_, { body }) => (body ? searchReports(body) : { status: 400, msg: 'Invalid parameter:body' }),
  },
  '/v2/reports/list': { method: 'GET', answer: (_, { parameters }) => searchOlderReports(parameters) },
  '/v2/reports/{id}': { method: 'GET', answer: (_, { path }) => reportById(path.split('/').at(-1)) },
  '/v1/ioc/query': {
    parameter: 'resource',
    accepts: (resource) => isDomain(resource) || isIP(hostIn(resource)),
    answer: (resource, { story }) => compromiseRecord(resource, hostIn(resource), story),
  },
  '/v2/url/query': {
    parameter: 'url',
    accepts: (url) => /^(?:https?|ftp):\/\//.test(url),
    answer: (url, { asked, story }) =>
      asked < (URLS[url]?.waits ?? (url.endsWith('/slow') ? 2 : 0)) ? IN_PROGRESS : urlRecord(url, story ?? URLS[url]),
  },
  '/v2/file/upload': { answer: answerUpload },
  '/v2/file/query': {
    parameter: 'resource',
    accepts: (hash) => /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/i.test(hash),
    answer(hash, { asked, parameters, log, story }) {
      if (story) return fileRecord(story, parameters.sandbox_type);
      const uploaded = uploadedSample(hash, log);
      if (uploaded?.polls)
        return uploaded.polls === 1 ? IN_PROGRESS : fileRecord(uploaded.sample, parameters.sandbox_type);
      const sample = SAMPLES.find(({ md5, sha1, sha256 }) => [md5, sha1, sha256].includes(hash));
      if (!sample) return { status: 404, msg: 'No Report Found' };
      return asked < (sample.waits ?? 0) ? IN_PROGRESS : fileRecord(sample, parameters.sandbox_type);
    },
  },
};
