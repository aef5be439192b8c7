import { offlineState, store } from './store.ts';

const sentences = {
  storing: 'Storing the page for offline use…',
  stored: 'The page is stored, and works offline.',
  failed: 'The page is not yet stored for offline use.',
};

export function OfflineStatus() {
  const state = offlineState.value;
  return (
    <p class="links" role="status">
      {state && sentences[state]}
      {state === 'failed' && <button onClick={store}>Store it now</button>}
    </p>
  );
}
