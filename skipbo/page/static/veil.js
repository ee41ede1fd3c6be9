// Paints the camera's picture sharp only where a pile is in play, so that no hand of cards shows.

const PIXELS_A_CARD = 1.2; // across its width, where it is veiled: too few for a numeral
const COARSEST = 24; // pixels across the picture, while no pile gives the cards' size
const MARGIN = 1.25; // a pile's own size, for one that is untidy
const small = document.createElement("canvas");

function widthOf(corners, { width, height }) {
  const side = (a, b) => Math.hypot((corners[a][0] - corners[b][0]) * width, (corners[a][1] - corners[b][1]) * height);
  return Math.min(side(0, 1), side(1, 2));
}

function blur(context, bitmap, outlines) {
  const card = Math.max(0, ...outlines.map((corners) => widthOf(corners, bitmap)));
  small.width = card ? Math.ceil((PIXELS_A_CARD * bitmap.width) / card) : COARSEST;
  small.height = Math.ceil((small.width * bitmap.height) / bitmap.width);
  const coarse = small.getContext("2d");
  coarse.imageSmoothingQuality = "high";
  coarse.drawImage(bitmap, 0, 0, small.width, small.height);
  // A card's colour would give its number to within four.
  Object.assign(coarse, { globalCompositeOperation: "color", fillStyle: "#17735f" });
  coarse.fillRect(0, 0, small.width, small.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(small, 0, 0, bitmap.width, bitmap.height);
}

// `outlines` are in shares of the picture, as the camera gave it.
export function paintVeiled(context, bitmap, outlines) {
  blur(context, bitmap, outlines);
  context.save();
  context.beginPath();
  for (const corners of outlines) {
    const centre = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
    corners.forEach((corner, index) => {
      const [x, y] = corner.map((share, axis) => centre[axis] + MARGIN * (share - centre[axis]));
      context[index ? "lineTo" : "moveTo"](x * bitmap.width, y * bitmap.height);
    });
    context.closePath();
  }
  context.clip();
  context.drawImage(bitmap, 0, 0);
  context.restore();
}
