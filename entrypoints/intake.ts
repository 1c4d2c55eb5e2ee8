import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { answerIntake } from '@/lib/features/lists/reading';

export default defineUnlistedScript(answerIntake);
