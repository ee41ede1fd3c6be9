// Answers each bitmap with its JPEG, or with null if this browser cannot make one here.

let canvas;

onmessage = async ({ data: { bitmap, width, height, quality } }) => {
  try {
    if (canvas?.width !== width || canvas?.height !== height) canvas = new OffscreenCanvas(width, height);
    canvas.getContext("2d").drawImage(bitmap, 0, 0, width, height);
    bitmap.close();
    postMessage(await canvas.convertToBlob({ type: "image/jpeg", quality }));
  } catch {
    postMessage(null);
  }
};
