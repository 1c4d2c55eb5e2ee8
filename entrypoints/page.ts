import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startFirstScript } from '@/lib/page/first/start';

export default defineUnlistedScript(startFirstScript);
