import { buildPages } from '../../stand-in/site.js';

export default () => buildPages();
