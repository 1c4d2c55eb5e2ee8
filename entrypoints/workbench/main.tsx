import { render } from 'preact';
import '@/lib/screens/screen.css';
import { Workbench } from '@/lib/screens/workbench/workbench';

render(<Workbench />, document.body);
