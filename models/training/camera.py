"""What a lamp and a cheap webcam do to a picture."""

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing import paint
from models.spec import Array


def photograph(rng: Generator, image: Array, max_blur_px: float) -> Array:
    size = (image.shape[1], image.shape[0])
    if rng.random() < 0.3:
        glare = np.clip(paint.clouds(rng, size, (3, 3)) * 0.3 + rng.uniform(-0.1, 0.25), 0, 0.62)
        image = paint.blend(image, paint.flat(size, (255, 250, 250)), glare)
    light = 1 + rng.uniform(0, 0.16) * paint.clouds(rng, size, (3, 3))
    if rng.random() < 0.12:  # the shadow of somebody out of the picture
        light *= 1 - rng.uniform(0.1, 0.45) * np.clip(4 * paint.clouds(rng, size, (3, 3)), 0, 1)
    exposure = rng.uniform(1.1, 1.4) if rng.random() < 0.06 else 1.15 - 0.85 * rng.random() ** 1.5
    image = paint.lit(image, light * exposure)
    warmth, saturation = rng.normal(0.07, 0.14), rng.uniform(0.65, 1.15)
    if rng.random() < 0.15:  # a white balance that a coloured cloth has led astray
        warmth = rng.uniform(-0.5, 0.45)
    mix = saturation * np.eye(3) + (1 - saturation) / 3
    image = cv2.transform(image, np.diag([1 - warmth, 1, 1 + warmth / 2]) @ mix)
    image = cv2.GaussianBlur(image, (0, 0), 0.2 + max_blur_px * rng.random() ** 2)
    if rng.random() < 0.2:
        amount = rng.uniform(0.3, 1.2)
        image = cv2.addWeighted(image, 1 + amount, cv2.blur(image, (5, 5)), -amount, 0)
    noise = rng.standard_normal(image.shape, np.float32) * np.float32(7 * rng.random() ** 2)
    image = cv2.add(image, noise, dtype=cv2.CV_8U)
    if rng.random() < 0.5:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 96))]
        image = np.asarray(cv2.imdecode(cv2.imencode(".jpg", image, quality)[1], cv2.IMREAD_COLOR))
    return image
