import { render } from 'preact';
import '@/components/ui/screen.css';
import { Workbench } from '@/components/workbench/workbench';

render(<Workbench />, document.body);
