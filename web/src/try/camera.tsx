import { transfer } from 'comlink';
import { useEffect, useState } from 'preact/hooks';
import { engine } from '../engine.ts';
import { isCameraOn } from '../inputs/slots.ts';
import { messageOf } from '../message.ts';
import { Picture } from '../ui/picture.tsx';
import { Fault } from '../ui/status.tsx';
import { Code } from './code.tsx';
import { cameraCode } from './program.ts';

interface Frame {
  picture: ImageBitmap;
  perSecond: number;
}

const refusals: Record<string, string> = {
  NotAllowedError: 'The camera was not allowed. Allow it for this page, and try again.',
  NotFoundError: 'This device has no camera.',
  NotReadableError: 'The camera could not start. Another program may be using it.',
};

async function nextFrame(video: HTMLVideoElement): Promise<ImageBitmap> {
  await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
  return createImageBitmap(video);
}

/** Shows frames until aborted. One waits while the worker draws the last, and none queue. */
async function film(
  show: (frame: Frame) => void,
  onEnded: () => void,
  signal: AbortSignal,
): Promise<void> {
  if (!isSecureContext) throw new Error('Browsers allow the camera only on https or localhost.');
  const stream = await navigator.mediaDevices.getUserMedia({
    video: { width: 640, height: 480, frameRate: 30 },
  });
  const stop = (): void => stream.getTracks().forEach((track) => track.stop());
  // A hidden tab gets no more frames, so the loop below would not see the signal.
  signal.addEventListener('abort', stop);
  stream.getVideoTracks()[0]?.addEventListener('ended', onEnded);
  try {
    // The visitor may have left while the browser was asking.
    signal.throwIfAborted();
    const video = Object.assign(document.createElement('video'), {
      srcObject: stream,
      muted: true,
      playsInline: true,
    });
    await video.play();
    const recent = [performance.now()];
    let next = nextFrame(video);
    for (let isFirst = true; !signal.aborted; isFirst = false) {
      const frame = await next;
      next = nextFrame(video);
      const picture = await engine.drawFrame(transfer(frame, [frame]), isFirst);
      const now = performance.now();
      show({ picture, perSecond: (1000 * recent.length) / (now - (recent[0] ?? 0)) });
      if (recent.push(now) > 15) recent.shift();
    }
  } finally {
    stop();
  }
}

export function Camera() {
  const [frame, setFrame] = useState<Frame>();
  const [error, setError] = useState('');
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    setError('');
    const filming = new AbortController();
    film(setFrame, () => setError('The camera stopped.'), filming.signal).catch(
      (cause: unknown) => {
        setError(refusals[(cause as Error).name] ?? messageOf(cause));
      },
    );
    return () => filming.abort();
  }, [attempt]);
  useEffect(() => () => void (isCameraOn.value = false), []);
  useEffect(() => () => frame?.picture.close(), [frame]);

  return (
    <section class="viewer camera" aria-label="Result">
      <h2 class="label">Live camera, colour only</h2>
      <div class="mat">
        {error && <Fault message={error} onRetry={() => setAttempt(attempt + 1)} />}
        {frame && !error && (
          <div
            class="frame mirrored"
            style={{ '--ratio': frame.picture.width / frame.picture.height }}
          >
            <Picture source={frame.picture} label="The camera, dark except where it stands out" />
          </div>
        )}
      </div>
      <div class="toolbar">
        {!error && (
          <p>{frame ? `${frame.perSecond.toFixed(1)} frames a second` : 'Starting the camera…'}</p>
        )}
        <button class="button save" onClick={() => (isCameraOn.value = false)}>
          Stop
        </button>
      </div>
      <Code code={cameraCode} />
    </section>
  );
}
