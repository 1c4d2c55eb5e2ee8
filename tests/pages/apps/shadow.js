import { html, LitElement } from 'lit';

class AlertValue extends LitElement {
  static shadowRootOptions = { mode: 'closed' };
  static properties = { value: {} };
  render() {
    return html`<code>${this.value}</code>`;
  }
}

class AlertPane extends LitElement {
  static properties = { octet: {} };
  constructor() {
    super();
    this.octet = 44;
  }
  render() {
    const rows = Array.from({ length: 400 }, (_, at) => html`<div>${`host-${at}.example.com`}</div>`);
    return html`<p>Source 203.0.113.${this.octet}, peer <slot name="peer"></slot></p>
      <p>Name <alert-value value="sync.example.net"></alert-value></p>
      <div id="log" style="height: 90px; overflow: auto">${rows}</div>`;
  }
}

customElements.define('alert-value', AlertValue);
customElements.define('alert-pane', AlertPane);
