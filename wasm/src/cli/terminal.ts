/** Shows control characters as escapes, so that a file's name cannot steer the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Control}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const clearLine = (): string => (process.stderr.isTTY ? '\r\x1b[K' : '');

export function warn(message: string): void {
  process.stderr.write(`${clearLine()}rgbd-saliency: ${printable(message)}\n`);
}

const warnings = new Set<string>();

export function warnOnce(message: string): void {
  if (!warnings.has(message)) warn(message);
  warnings.add(message);
}

/** Reports a failure that the rest of the work can do without. */
export function fail(message: string): void {
  warn(message);
  process.exitCode = 1;
}

/** Passes the items on, and on a terminal counts them on one line. */
export async function* withProgress<Item>(
  items: AsyncIterable<Item>,
  total: number,
  label: string,
): AsyncGenerator<Item> {
  const start = performance.now();
  const show = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(clearLine() + text);
  };
  let done = 0;
  try {
    show(`${printable(label)} 0/${total}`);
    for await (const item of items) {
      yield item;
      const seconds = ((performance.now() - start) / 1000 / ++done) * (total - done);
      show(`${printable(label)} ${done}/${total}, ${Math.ceil(seconds)} s left`);
    }
  } finally {
    show('');
  }
}
