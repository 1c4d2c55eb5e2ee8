import { runUploader } from '@/lib/files/uploader';

void runUploader();
