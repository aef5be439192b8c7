const directions: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Claims an arrow key, and gives its direction. With Alt, Ctrl or ⌘ it is the browser's. */
export function takeArrow(event: KeyboardEvent): [dx: number, dy: number] | undefined {
  const direction =
    event.altKey || event.ctrlKey || event.metaKey ? undefined : directions[event.key];
  if (direction) event.preventDefault();
  return direction;
}
