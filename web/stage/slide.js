// The user's pictures and videos: loaded so that they are ready to be drawn, stacked, and shown.
import { addressOf } from './feed.js';

/** @typedef {{ element: HTMLImageElement | HTMLVideoElement, width: number, height: number }} Media */

/** @param {string} address @returns {Promise<Media>} */
async function loadImage(address) {
  const element = new Image();
  element.decoding = 'sync';
  element.alt = '';
  await new Promise((onload, onerror) => Object.assign(element, { onload, onerror, src: address }));
  // Chromium declines to decode ahead when its cache is full, yet still draws the picture.
  await element.decode().catch(() => {});
  return { element, width: element.naturalWidth, height: element.naturalHeight };
}

/** Held in memory whole, so that it loops without a gap. @param {string} address @returns {Promise<Media>} */
async function loadVideo(address) {
  const src = URL.createObjectURL(await (await fetch(address)).blob());
  const element = document.createElement('video');
  try {
    await new Promise((onloadeddata, onerror) =>
      Object.assign(element, { muted: true, loop: true, preload: 'auto', onloadeddata, onerror, src }),
    );
    if (!element.videoWidth) throw new Error('only its sound can be decoded');
  } catch (error) {
    unloadVideo(element);
    throw error;
  }
  return { element, width: element.videoWidth, height: element.videoHeight };
}

/** @param {HTMLVideoElement} video */
function unloadVideo(video) {
  URL.revokeObjectURL(video.src);
  video.removeAttribute('src');
  video.load();
}

/**
 * An empty list if it cannot be shown.
 * @template {{ key: string, isVideo: boolean }} File
 * @param {File} picture @param {import('./figure.js').Complain} complain
 * @returns {Promise<(File & Media)[]>}
 */
async function loadSlide(picture, complain) {
  const load = picture.isVideo ? loadVideo : loadImage;
  try {
    return [{ ...picture, ...(await load(addressOf(`/stage/files/${picture.key}`))) }];
  } catch {
    complain(picture.key);
    return [];
  }
}

/**
 * Those that can be shown.
 * @template {{ key: string, isVideo: boolean }} File
 * @param {File[]} pictures @param {import('./figure.js').Complain} complain
 */
export const loadSlides = async (pictures, complain) =>
  (await Promise.all(pictures.map((picture) => loadSlide(picture, complain)))).flat();

/** @param {Media[]} slides */
export function unloadSlides(slides) {
  for (const { element } of slides) if (element instanceof HTMLVideoElement) unloadVideo(element);
}

/** Stands them on one floor, in a box of that size. @param {Media[]} slides @param {number[]} size @param {(slide: Media) => number} scaleOf */
export function stackSlides(slides, [boxWidth, boxHeight], scaleOf) {
  const group = document.createElement('div');
  group.className = 'pictures';
  for (const slide of slides) {
    slide.element.style.width = `${(100 * scaleOf(slide) * slide.width) / boxWidth}%`;
    slide.element.style.height = `${(100 * scaleOf(slide) * slide.height) / boxHeight}%`;
    group.append(slide.element);
  }
  return group;
}

/** @param {Media} slide @param {boolean} isShown @param {boolean} isPlaying For a video, which may run unseen */
export function showSlide({ element }, isShown, isPlaying = isShown) {
  element.classList.toggle('shown', isShown);
  if (!(element instanceof HTMLVideoElement)) return;
  if (!isPlaying) element.pause();
  else if (element.paused) element.play().catch(() => {}); // a pause may overtake it
}
