import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';

ModuleRegistry.registerModules([AllCommunityModule]);

window.grid = createGrid(document.getElementById('grid'), {
  columnDefs: [{ field: 'host', width: 260 }, { field: 'peer' }],
  rowData: Array.from({ length: 20_000 }, (_, at) => ({
    host: `host-${at}.example.com`,
    peer: at === 15_000 ? '203.0.113.44' : '',
  })),
});
