"""One camera that takes several pictures of one spot, no two quite alike."""

from io import BytesIO

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from models.drawing import paint
from models.spec import Array
from models.training.shade import shaded

SHADE_SHARE = 0.15  # of pictures, in which an arm or a branch shades part of the spot
DAPPLED_SHARE = 0.12  # of spots, which have swaying sun and shade in every picture
GLARE_SHARE = 0.3  # of spots, where the cards mirror the lamp unless something shades them
STREAM_SHARE = 0.4  # of cameras, which smooth faint edges away as a video codec does
THUMBNAIL_NOISE = 0.35  # of the sensor's, which is left once a picture is three times smaller


class Camera:
    def __init__(
        self, rng: Generator, size: tuple[int, int], shrink: float, softness: float
    ) -> None:
        """It sees a drawing of this size, `shrink` times smaller."""
        self._rng = rng
        self.size = (round(size[0] / shrink), round(size[1] / shrink))
        self._scale = np.array(self.size) / size
        warmth, saturation = rng.normal(0.05, 0.13), rng.uniform(0.65, 1.15)
        exposure = rng.uniform(1.05, 1.3) if rng.random() < 0.1 else 1.1 - 0.8 * rng.random() ** 2
        mix = saturation * np.eye(3) + (1 - saturation) / 3
        glare = rng.uniform(0, 0.45) * (rng.random() < GLARE_SHARE)
        self._colours = np.diag([1 - warmth, 1, 1 + warmth / 2]) @ mix * exposure * (1 - glare)
        self._glare = 250 * glare * exposure
        self._blur = 0.35 + 1.1 * softness * rng.random() ** 2
        self._sharpening = rng.uniform(0.3, 1.2) * (rng.random() < 0.2)
        self._noise = 6 * rng.random() ** 2
        self._is_dappled = rng.random() < DAPPLED_SHARE
        self._quality, self._streams = int(rng.integers(35, 96)), rng.random() < STREAM_SHARE

    def seen(self, points: Array) -> Array:
        return np.asarray((points + 0.5) * self._scale - 0.5, np.float32)

    def picture(self, drawing: Array) -> Array:
        image = self._exposed(drawing)
        if amount := self._sharpening:
            image = cv2.addWeighted(image, 1 + amount, cv2.blur(image, (5, 5)), -amount, 0)
        quality = self._quality + int(self._rng.integers(-10, 5))
        return self._coded(self._noisy(image, self._noise), quality)

    def thumbnail(self, drawing: Array) -> Array:
        """As if shrunk from a far larger picture, whose codec has left no trace."""
        return self._noisy(self._exposed(drawing), THUMBNAIL_NOISE * self._noise)

    def _exposed(self, drawing: Array) -> Array:
        rng = self._rng
        image = cv2.resize(drawing, self.size, interpolation=cv2.INTER_AREA)
        shade = np.zeros(image.shape[:2], np.float32)
        if self._is_dappled:
            image = shaded(rng, image)
        elif rng.random() < SHADE_SHARE:
            patches = paint.clouds(rng, self.size, (int(rng.integers(3, 8)),) * 2)
            shade = np.clip(rng.uniform(1, 3) ** 2.3 * patches, 0, 1)
            image = paint.lit(image, 1 - rng.uniform(0.1, 0.6) * shade)
        flicker = np.exp(rng.normal(0, 0.25 if rng.random() < 0.08 else 0.03))
        glare = cv2.merge([np.asarray(self._glare * flicker * (1 - shade), np.float32)] * 3)
        image = cv2.add(cv2.transform(image, self._colours * flicker), glare, dtype=cv2.CV_8U)
        return cv2.GaussianBlur(image, (0, 0), self._blur * rng.uniform(0.85, 1.25))

    def _noisy(self, image: Array, spread: float) -> Array:
        noise = self._rng.standard_normal(image.shape[:2], np.float32) * np.float32(spread)
        return cv2.add(image, cv2.merge([noise] * 3), dtype=cv2.CV_8U)

    def _coded(self, image: Array, quality: int) -> Array:
        """WebP is one frame of VP8."""
        file, kind = BytesIO(), "WEBP" if self._streams else "JPEG"
        Image.fromarray(cv2.cvtColor(image, cv2.COLOR_BGR2RGB)).save(
            file, kind, quality=quality, method=0
        )
        return np.asarray(cv2.imdecode(np.frombuffer(file.getvalue(), np.uint8), cv2.IMREAD_COLOR))
