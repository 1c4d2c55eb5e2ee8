import { render } from 'preact';
import '@/components/ui/screen.css';
import { Options } from '@/components/settings/options';

render(<Options />, document.body);
