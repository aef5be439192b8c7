/** When a control removes itself, the keyboard goes on from its place, and not from the top. */
export function keepFocus(): void {
  let path: EventTarget[] = [];
  addEventListener('focusin', (event) => (path = event.composedPath()));
  new MutationObserver(() => {
    const heir = path.find((each) => each instanceof HTMLElement && each.isConnected);
    if (heir === path[0] || document.activeElement !== document.body) return;
    if (!(heir instanceof HTMLElement)) return;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
