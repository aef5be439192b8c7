import { settings } from '../address.ts';
import { sampleAddress, sampleNames, samples } from '../samples.ts';
import { FileButton } from '../ui/controls.tsx';
import { Fault } from '../ui/status.tsx';
import { chooseSample, takeFiles } from './intake.ts';
import { isCameraOn, problem } from './slots.ts';

function toggleCamera(): void {
  settings.page.value = 'try';
  isCameraOn.value = !isCameraOn.value;
}

export function Picker() {
  const fault = problem.value;
  return (
    <section class="picker" aria-labelledby="picker-title">
      <h2 id="picker-title" class="label">
        Picture
      </h2>
      <div class="samples">
        {sampleNames.map((name) => (
          <button
            key={name}
            title={samples[name].title}
            aria-pressed={settings.sample.value === name && !isCameraOn.value}
            onClick={() => chooseSample(name)}
          >
            <img
              src={sampleAddress(`${name}.webp`)}
              alt={samples[name].title}
              width={144}
              height={108}
              draggable={false}
            />
          </button>
        ))}
      </div>
      <div class="sources">
        <FileButton primary multiple onFiles={takeFiles}>
          Open your own
        </FileButton>
        <button class="button" aria-pressed={isCameraOn.value} onClick={toggleCamera}>
          Camera
        </button>
      </div>
      <p class="hint wide-only">
        Or drop or paste anywhere: a photo, with its depth map if you have one, or a phone’s
        portrait.
      </p>
      {fault && (
        <Fault
          fileName={fault.fileName}
          message={fault.message}
          onRetry={fault.retry}
          onDismiss={() => (problem.value = undefined)}
        />
      )}
    </section>
  );
}
