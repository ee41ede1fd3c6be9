// Turns a video's frames into JPEG. In a worker where it can: on Android, the page's own toBlob
// waits up to 4 s for idle time.

const LONGEST_SIDE = 1920;
const [BEST, WORST] = [0.8, 0.4];
const [STEP_DOWN, STEP_UP] = [0.05, 0.01];
const ROOM_TO_SPARE = 0.7; // of a frame's time, and the quality rises again
const STUCK_MS = 15000;

export class Encoder {
  constructor() {
    this.quality = BEST;
    this.canvas = document.createElement("canvas");
    this.worker = window.OffscreenCanvas && new Worker("/encoder_worker.js");
  }

  // The size stays, since the referee would have to find the piles again.
  adapt(uploadMs, frameMs) {
    const step = uploadMs > frameMs ? -STEP_DOWN : uploadMs < ROOM_TO_SPARE * frameMs ? STEP_UP : 0;
    this.quality = Math.min(BEST, Math.max(WORST, this.quality + step));
  }

  // Resolves to null if the video has no picture to give.
  async encode(video) {
    const zoom = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * zoom));
    const job = { width, height, quality: this.quality };
    const jpeg = this.worker && (await this.inTheWorker(video, job).catch(() => null));
    return jpeg || this.onThePage(video, job);
  }

  async inTheWorker(video, job) {
    const [bitmap, worker] = [await createImageBitmap(video), this.worker];
    let timer;
    const jpeg = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve(null);
      timer = setTimeout(resolve, STUCK_MS, null);
      worker.postMessage({ bitmap, ...job }, [bitmap]);
    });
    clearTimeout(timer);
    if (!jpeg) this.close(); // The page takes over for good.
    return jpeg;
  }

  onThePage(video, { width, height, quality }) {
    const { canvas } = this;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d").drawImage(video, 0, 0, width, height);
    return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
  }

  close() {
    this.worker?.terminate();
    this.worker = null;
  }
}
