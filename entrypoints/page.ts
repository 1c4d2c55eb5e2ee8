import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startPage } from '@/lib/page/start';

export default defineUnlistedScript(startPage);
