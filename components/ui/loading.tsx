export const Loading = () => (
  <div class="panel" role="status" aria-label="Loading">
    <div class="skeleton" />
  </div>
);
