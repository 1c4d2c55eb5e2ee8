export type IndicatorType = 'domain' | 'ipv4' | 'ipv6' | 'url' | 'md5' | 'sha1' | 'sha256' | 'cve';

/** `value` is refanged and canonical. A URL keeps its port in `value`. */
export type Indicator = { type: IndicatorType; value: string; port?: number };

/** `start` and `end` (exclusive) are UTF-16 offsets into the text as written. */
export type Found = Indicator & { start: number; end: number };
