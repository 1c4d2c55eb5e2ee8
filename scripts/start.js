import { prepare } from './prepare.js';

await prepare();
// Imported only now, because it needs the packages.
await import('./demo.js');
