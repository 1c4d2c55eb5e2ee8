/** @jsxImportSource react */
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

function Alerts() {
  const [octets, setOctets] = useState([44, 77]);
  const [isOpen, setOpen] = useState(false);
  window.setOctets = setOctets;
  return (
    <>
      <button onClick={() => setOpen(true)}>Details</button>
      <p style={{ display: isOpen ? 'block' : 'none' }}>beacon.example.org</p>
      <table>
        <tbody>
          {octets.map((octet, at) => (
            <tr key={at}>
              <td>
                to 203.0.113.{octet} {octet > 100 && <b>new</b>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function App() {
  const [path, setPath] = useState('/alerts');
  function go() {
    history.pushState(null, '', '/cases');
    setPath('/cases');
  }
  return (
    <>
      <button onClick={go}>Cases</button>
      {path === '/alerts' ? <Alerts /> : <h1>Case on sync.example.net</h1>}
    </>
  );
}

createRoot(document.getElementById('root')).render(<App />);
