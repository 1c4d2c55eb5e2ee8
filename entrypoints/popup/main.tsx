import { render } from 'preact';
import '@/lib/screens/screen.css';
import { Popup } from '@/lib/screens/popup/popup';

render(<Popup />, document.body);
