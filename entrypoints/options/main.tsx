import { render } from 'preact';
import '@/lib/screens/screen.css';
import { Options } from '@/lib/screens/options/options';

render(<Options />, document.body);
