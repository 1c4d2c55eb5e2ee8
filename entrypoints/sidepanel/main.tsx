import { render } from 'preact';
import '@/components/ui/screen.css';
import { SidePanel } from '@/components/panel/side-panel';

render(<SidePanel />, document.body);
