// Stands in for iconv-lite, which needs Node. The Outlook reader imports it, and calls it only if it is given a code page.
export default undefined;
