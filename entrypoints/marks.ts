import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { world } from '@/lib/page/first/shell';
import { runPage } from '@/lib/page/start';

export default defineUnlistedScript(() => void (world.loupeRunPage ??= runPage));
