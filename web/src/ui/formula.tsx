import '@fontsource/stix-two-text/latin-400.css';
import '@fontsource/stix-two-text/latin-400-italic.css';
import './formula.css';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';

const token = /([_^])\{([^}]*)\}|(exp|max|\p{L})/gu;

function typeset(text: string): ComponentChildren[] {
  const pieces: ComponentChildren[] = [];
  let end = 0;
  for (const { 0: whole, 1: script, 2: inner = '', index } of text.matchAll(token)) {
    pieces.push(text.slice(end, index));
    end = index + whole.length;
    if (script === '_') pieces.push(<sub>{typeset(inner)}</sub>);
    else if (script === '^') pieces.push(<sup>{typeset(inner)}</sup>);
    else pieces.push(whole.length > 1 ? whole : <i>{whole}</i>);
  }
  return [...pieces, text.slice(end)];
}

/** Sets a line of mathematics: letters in italics, `_{…}` below and `^{…}` above. */
export function Formula({ of, block }: { of: string; block?: boolean }) {
  return useMemo(
    () => <span class={block ? 'formula block' : 'formula'}>{typeset(of)}</span>,
    [of, block],
  );
}

/** A number for a formula, with a true minus sign. */
export function figure(value: number | undefined, digits = 3): string {
  return (value ?? 0).toFixed(digits).replace('-', '−');
}

/** The numbers of the equation above it, worked out. */
export function Worked({ of }: { of: string }) {
  return (
    <span class="worked">
      <Formula block of={of} />
    </span>
  );
}
