import { blur, detect, open } from 'rgbd-saliency/worker';

const button = document.querySelector('button');
const output = document.querySelector('output');
const canvas = document.querySelector('canvas');
const video = Object.assign(document.createElement('video'), { muted: true, playsInline: true });

async function showFrame(previous) {
  // The video moves on meanwhile, so both calls take one open frame.
  const frame = await open(video, null);
  try {
    const map = await detect(frame, null, { previous });
    const { width, height, data } = await blur(frame, map);
    Object.assign(canvas, { width, height });
    canvas.getContext('2d').putImageData(new ImageData(data, width), 0, 0);
    return map;
  } finally {
    frame.close();
  }
}

async function run() {
  const camera = await navigator.mediaDevices.getUserMedia({ video: { width: 640 } });
  try {
    video.srcObject = camera;
    await video.play();
    for (let previous; camera.active;) {
      previous = await showFrame(previous);
      await new Promise(requestAnimationFrame);
    }
  } finally {
    for (const track of camera.getTracks()) track.stop();
  }
}

button.onclick = async () => {
  [button.disabled, output.value] = [true, ''];
  await run().catch((error) => (output.value = error.message));
  button.disabled = false;
};
