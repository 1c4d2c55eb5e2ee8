import { runUploader } from '@/lib/features/files/uploader';

void runUploader();
