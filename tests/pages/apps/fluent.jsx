/** @jsxImportSource react */
import { DetailsList } from '@fluentui/react/lib/DetailsList';
import { Panel } from '@fluentui/react/lib/Panel';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const items = Array.from({ length: 600 }, (_, at) => ({ key: at, host: `host-${at}.example.com` }));

function Incident() {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>Open the incident</button>
      <div data-is-scrollable style={{ height: 500, overflow: 'auto' }}>
        <DetailsList items={items} columns={[{ key: 'host', name: 'Host', fieldName: 'host', minWidth: 200 }]} />
      </div>
      <Panel headerText="Incident 4411" isOpen={isOpen} isLightDismiss onDismiss={close} onOuterClick={close}>
        <p>The laptop called 203.0.113.44 every minute.</p>
      </Panel>
    </>
  );
}

createRoot(document.getElementById('root')).render(<Incident />);
