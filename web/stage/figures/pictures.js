// The user's pictures. All are loaded before any is shown, and the bridge says which one is on.
import { loadSlides, showSlide, stackSlides, unloadSlides } from '../slide.js';

/** @typedef {import('../feed.js').Picture} Picture */
/** @typedef {import('../slide.js').Media} Media */
/** @typedef {Picture & Media} Slide */

/** Shares of the figure's height. */
const HOP = 0.025;
const BREATH = 0.007;
/** A picture has no neck, so all of it makes a gesture. These are for each radian of the head. */
const SLIDE = 0.2;
const SQUASH = 0.35;
const LEAN = 0.6;

/** A mood's videos run together, to stay in step as the mouth flaps. @param {Slide[]} slides @param {Slide} shown */
function show(slides, shown) {
  for (const slide of slides) showSlide(slide, slide.key === shown.key, slide.entry === shown.entry);
}

/** @type {import('../figure.js').FigureLoader} */
export async function loadFigure(plan, complain) {
  const slides = await loadSlides(plan.pictures, complain);
  const size = [Math.max(...slides.map(({ width }) => width)), Math.max(...slides.map(({ height }) => height))];
  // At one scale, so that a larger picture does not shrink the figure.
  const element = stackSlides(slides, size, () => 1);
  /** @type {Slide | undefined} */
  let shown;
  return {
    element,
    size,
    motion: () => element.style.transform,
    draw(face) {
      // Around a change of settings, a face may name a picture of the other set.
      const wanted = slides.find(({ key }) => key === face.picture) ?? shown ?? slides[0];
      if (wanted && wanted !== shown) show(slides, (shown = wanted));
      // It rests below the edge, so that a hop opens no gap.
      const sunk = 100 * HOP * plan.hop * (1 - face.hop);
      const [yaw, pitch, roll] = face.gesture;
      const height = 1 + BREATH * face.breath + SQUASH * pitch;
      element.style.transform =
        `translate(${100 * SLIDE * yaw}%, ${sunk}%) skewX(${-LEAN * roll}rad) scaleY(${height})`;
    },
    dispose: () => unloadSlides(slides),
  };
}
