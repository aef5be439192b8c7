import type { ComponentType } from 'preact';
import { useEffect } from 'preact/hooks';
import { addressOf, type Page, settings } from './address.ts';
import { Compare } from './compare/compare.tsx';
import { EnclosureWalk } from './enclosure/walk.tsx';
import { hasFailedToStart } from './engine.ts';
import { FusionWalk } from './fusion/walk.tsx';
import icon from './icon.svg';
import { DepthControls } from './inputs/depth-controls.tsx';
import { DropAnywhere } from './inputs/drop.tsx';
import { FileSlots } from './inputs/files.tsx';
import { NoPhoto } from './inputs/no-photo.tsx';
import { Picker } from './inputs/picker.tsx';
import { isCameraOn, isOpening, slots, type SubjectFacts, subject } from './inputs/slots.ts';
import { loadFailure } from './message.ts';
import { OfflineStatus } from './offline/status.tsx';
import { samples } from './samples.ts';
import { Camera } from './try/camera.tsx';
import { TryIt } from './try/try-it.tsx';
import { Fault, Loading } from './ui/status.tsx';

interface PageInfo {
  name: string;
  /** The part that stands out comes second. */
  title: [string, string];
  lede: string;
  View: ComponentType<{ subject: SubjectFacts }>;
}

const pages: Record<Page, PageInfo> = {
  try: {
    name: 'Try it',
    title: ['Find what', 'stands out'],
    lede: 'Salient objects from colour and depth, computed right here in your browser.',
    View: TryIt,
  },
  fusion: {
    name: 'Deep Fusion',
    title: ['Learn which contrasts', 'matter'],
    lede: 'Deep Fusion (Qu and others, 2017) in four stages, with the real numbers for this picture.',
    View: FusionWalk,
  },
  enclosure: {
    name: 'Enclosure',
    title: ['Objects have background', 'all round'],
    lede: 'Local Background Enclosure (Feng and others, 2016) measures angles, not depth contrast.',
    View: EnclosureWalk,
  },
  compare: {
    name: 'Compare',
    title: ['Every method,', 'one picture'],
    lede: 'Each one runs and is timed on this device. Add a true mask to score them.',
    View: Compare,
  },
};

function Content({ page }: { page: Page }) {
  const { View } = pages[page];
  const current = subject.value;
  if (hasFailedToStart.value) {
    return <Fault message={loadFailure} onRetry={() => location.reload()} />;
  }
  if (isCameraOn.value && page === 'try') return <Camera />;
  if (current) return <View key={current.key} subject={current} />;
  return <div class="mat placeholder">{isOpening.value ? <Loading /> : <NoPhoto />}</div>;
}

export function App() {
  const page = settings.page.value;
  const { name, title, lede } = pages[page];
  // A file's name stays out of the title, because browsers send their history to other devices.
  const sample = settings.sample.value;
  const picture = sample === 'own' ? 'Your picture' : samples[sample].title;
  useEffect(() => {
    document.title = `${name}: ${picture} · rgbd-saliency`;
  }, [name, picture]);
  const showsFiles = slots.value && !isCameraOn.value;
  return (
    <>
      <header class="masthead">
        <span class="brand">
          <img src={icon} alt="" width={28} height={28} />
          rgbd-saliency
        </span>
        <nav aria-label="Pages">
          {(Object.keys(pages) as Page[]).map((each) => (
            <a key={each} href={addressOf(each)} aria-current={each === page && 'page'}>
              {pages[each].name}
            </a>
          ))}
        </nav>
        <span class="hint promise">Your pictures never leave this device</span>
      </header>
      <main>
        <hgroup>
          <h1>
            {title[0]} <mark>{title[1]}</mark>
          </h1>
          <p>{lede}</p>
        </hgroup>
        <Picker />
        {showsFiles && <DepthControls />}
        <div class="content" aria-busy={isOpening.value && !hasFailedToStart.value}>
          <Content key={page} page={page} />
        </div>
        {showsFiles && <FileSlots />}
      </main>
      <footer class="hint">
        <p>
          Qu and others, <cite>RGBD Salient Object Detection via Deep Fusion</cite>, 2017. Feng and
          others, <cite>Local Background Enclosure for RGB-D Salient Object Detection</cite>, 2016.{' '}
          <a href="notices.html" target="_blank">
            Third-party notices
          </a>{' '}
          and{' '}
          <a href="licenses.txt" target="_blank">
            the page’s libraries
          </a>
          .
        </p>
        <OfflineStatus />
      </footer>
      <DropAnywhere />
    </>
  );
}
