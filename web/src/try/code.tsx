import { useState } from 'preact/hooks';
import { Fault } from '../ui/status.tsx';

export function Code({ code }: { code: string }) {
  const [copied, setCopied] = useState('');
  const [error, setError] = useState('');
  const copy = (): void => {
    setError('');
    navigator.clipboard.writeText(code).then(
      () => setCopied(code),
      () => setError('The browser did not allow copying. Select the code, and copy it yourself.'),
    );
  };
  // Splitting on a captured group leaves the strings at the odd places.
  const pieces = code.split(/("(?:\\.|[^"\\])*")/);
  return (
    <section class="code" aria-labelledby="code-title">
      <h2 id="code-title" class="label">
        The same in your code
      </h2>
      {isSecureContext && (
        <button class="button" aria-live="polite" onClick={copy}>
          {copied === code ? 'Copied' : 'Copy code'}
        </button>
      )}
      <pre>
        <code>
          {pieces.map((piece, index) => (index % 2 ? <b key={index}>{piece}</b> : piece))}
        </code>
      </pre>
      {error && <Fault message={error} />}
    </section>
  );
}
