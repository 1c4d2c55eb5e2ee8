// Reads what format version 1 stored of the two sources that it had.
export { listingFromFormat1 } from './feeds/format-1';
export { SOURCE_ID as FORMAT_1_SERVICE } from './threatbook/endpoints';
export { evidenceFromFormat1, questionFromFormat1 } from './threatbook/format-1';
