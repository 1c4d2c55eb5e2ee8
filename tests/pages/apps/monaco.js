import { editor } from 'monaco-editor/editor/editor.api';

// The editor works without its background thread, which these pages do not serve.
window.MonacoEnvironment = { getWorker: () => new Worker(URL.createObjectURL(new Blob(['']))) };

const create = (id, value, readOnly) => editor.create(document.getElementById(id), { value, readOnly });

window.query = create('query', 'where RemoteIP == "198.51.100.61"', false);
window.result = create('result', '{\n  "RemoteIP": "203.0.113.44",\n  "Host": "sync.example.net"\n}', true);
