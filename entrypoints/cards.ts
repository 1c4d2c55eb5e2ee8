import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { drawer } from '@/lib/page/cards/draw';
import { world } from '@/lib/page/world';

export default defineUnlistedScript(() => void (world.loupeDrawer ??= drawer));
