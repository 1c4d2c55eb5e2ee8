import { basicSetup, EditorView } from 'codemirror';

const editor = (id, doc, ...extensions) =>
  new EditorView({ parent: document.getElementById(id), doc, extensions: [basicSetup, ...extensions] });

editor('query', 'dest_ip = 203.0.113.44');
editor('viewer', '{ "host": "sync.example.net" }', EditorView.editable.of(false));
