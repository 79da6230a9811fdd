// Pictures that are stacked behind and in front of any figure, and move with it.
import { loadSlides, showSlide, stackSlides, unloadSlides } from './slide.js';

/** @typedef {import('./feed.js').Layer} Layer */
/** @typedef {import('./figure.js').Figure} Figure */

/** Fits each to the figure's box, whatever its own size. @param {import('./slide.js').Media[]} slides @param {number[]} size */
const arrange = (slides, size) =>
  stackSlides(slides, size, ({ width, height }) => Math.min(size[0] / width, size[1] / height));

/**
 * @param {Figure} figure @param {Layer[]} layers From back to front
 * @param {import('./figure.js').Complain} complain @returns {Promise<Figure>}
 */
export async function addLayers(figure, layers, complain) {
  const slides = await loadSlides(layers, complain);
  if (slides.length === 0) return figure;
  const behind = arrange(slides.filter(({ depth }) => depth < 0), figure.size);
  const inFront = arrange(slides.filter(({ depth }) => depth > 0), figure.size);
  const element = document.createElement('div');
  element.className = 'layered';
  element.append(behind, figure.element, inFront);
  return {
    ...figure,
    element,
    draw(face) {
      const scale = Math.min(element.clientWidth / figure.size[0], element.clientHeight / figure.size[1]);
      figure.draw(face);
      behind.style.transform = inFront.style.transform = figure.motion(face, scale);
      for (const slide of slides) showSlide(slide, face.layers.includes(slide.id));
    },
    dispose() {
      figure.dispose?.();
      unloadSlides(slides);
    },
  };
}
