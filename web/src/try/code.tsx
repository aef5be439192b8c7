import { useState } from 'preact/hooks';

export function Code({ code }: { code: string }) {
  const [copied, setCopied] = useState('');
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(code);
    setCopied(code);
  };
  // Splitting on a captured group leaves the strings at the odd places.
  const pieces = code.split(/("(?:\\.|[^"\\])*")/);
  return (
    <section class="code" aria-labelledby="code-title">
      <h2 id="code-title" class="label">
        The same in your code
      </h2>
      {isSecureContext && (
        <button class="button" aria-live="polite" onClick={() => void copy()}>
          {copied === code ? 'Copied' : 'Copy code'}
        </button>
      )}
      <pre>
        <code>
          {pieces.map((piece, index) => (index % 2 ? <b key={index}>{piece}</b> : piece))}
        </code>
      </pre>
    </section>
  );
}
