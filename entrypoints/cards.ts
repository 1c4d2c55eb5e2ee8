import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { cardRenderer } from '@/lib/page/cards/draw';
import { world } from '@/lib/page/first/shell';

export default defineUnlistedScript(() => void (world.loupeCardRenderer ??= cardRenderer));
