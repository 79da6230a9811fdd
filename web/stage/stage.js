// The stage shows what the bridge sends, and computes no life of its own.
import { showWords, styleCaption } from './caption.js';
import { DebugView } from './debug.js';
import { openFeed } from './feed.js';
import { FigureHolder } from './figure.js';
import { planPreview, RESTING_FACE, showPreviewProblem } from './preview.js';
import { Timeline } from './timeline.js';

const LONGEST_REASON = 800;

const query = new URLSearchParams(location.search);
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

const preview = query.get('preview');
const debug = query.get('debug') === '1' ? new DebugView() : undefined;
const timeline = new Timeline();
const holder = new FigureHolder(byId('avatar'), complain);
const feed = openFeed({ onNews, onLink });
let isDrawDue = false;
/** An older Chromium, such as OBS's, never asks again for code that it once failed to fetch. */
let lacksCode = false;

document.body.classList.toggle('corner', query.get('layout') === 'corner');

/** @type {import('./figure.js').Complain} */
function complain(key, reason) {
  debug?.note(`cannot show ${key}`);
  if (!preview) feed.send({ unreadable: key, reason: reason?.slice(0, LONGEST_REASON) });
  else if (!key) showPreviewProblem(preview, reason);
}

function draw() {
  const now = performance.now();
  const face = timeline.faceAt(now) ?? (preview ? RESTING_FACE : undefined);
  isDrawDue = false;
  if (timeline.isMoving(now)) requestDraw();
  if (face) holder.draw(preview ? { ...face, bindings: {} } : face);
}

function requestDraw() {
  if (!isDrawDue) requestAnimationFrame(draw);
  isDrawDue = true;
}

/** @param {import('./feed.js').FigurePlan | null} plan */
function loadFigure(plan) {
  const wish = query.get('avatar');
  const isWanted = wish !== 'none' && !(wish === 'auto' && plan?.isInObsAlready);
  document.documentElement.style.background = (isWanted && plan?.background) || '';
  holder.load(isWanted ? plan : null).then(requestDraw, (error) => {
    lacksCode = true;
    if (!preview) throw error;
    showPreviewProblem(preview, '3D is unavailable, as this program was built without it');
  });
}

/** @param {import('./feed.js').News} news */
function onNews(news) {
  debug?.noteNews(news);
  if (news.figure !== undefined) loadFigure(preview ? planPreview(news.figure, query) : news.figure);
  if (news.captionStyle !== undefined) styleCaption(byId('caption'), news.captionStyle);
  if (news.words !== undefined && query.get('captions') !== 'none' && !preview) {
    showWords(byId('caption'), news.words);
  }
  if (news.face) {
    timeline.add(news.face, performance.now());
    requestDraw();
  }
}

/** A restarted bridge may have another clock. @param {boolean} isConnected */
function onLink(isConnected) {
  if (isConnected && lacksCode) location.reload();
  debug?.noteLink(isConnected);
  timeline.clear();
  document.body.classList.toggle('offline', !isConnected);
}
