import { render } from 'preact';
import '@/components/ui/screen.css';
import { Popup } from '@/components/popup/popup';

render(<Popup />, document.body);
