// The cards beside the board: the score, what the solver knows, and the moves so far.

import {countBits, formatMove} from './cells.js';
import {button, find, plural, setText} from './dom.js';
import {describeOutlook, drawOutlook} from './outlook.js';

/** @typedef {import('./api.js').State} State */
/** @typedef {import('./player.js').Player} Player */

/**
 * What the player has asked the solver for: a hint, or to play a solution as soon as it has one.
 * @typedef {'none' | 'hinting' | 'solving'} Help
 */

const STATUS_WORDS = {
  playing: 'Your move',
  solved: 'SOLVED!',
  stuck: 'STUCK!',
  watching: 'Watching',
};

/**
 * @param {State} state
 * @param {Help} help
 * @returns {[headline: string, detail: string]}
 */
function describePosition({outlook}, help) {
  const [headline, detail] = describeOutlook(outlook);
  if (outlook.kind === 'thinking') return [headline, 'You can play on meanwhile.'];
  if (outlook.kind === 'lost' && outlook.since > 0) {
    return ['Can no longer be won', `Lost at step ${outlook.since} or before. ${detail}`];
  }
  const hinted = help === 'hinting' && outlook.kind === 'winnable' && outlook.next;
  return [hinted ? `Try ${formatMove(hinted)}` : headline, detail];
}

/**
 * @param {State} state
 * @param {Player} player
 */
function drawScore(state, {recording}) {
  const ends = countBits(state.end);
  const placed = countBits(state.end, state.position);
  find('score', HTMLElement).dataset.status = state.status;
  find('score', HTMLElement).classList.toggle('long', ends >= 1000);
  setText('status', STATUS_WORDS[state.status]);
  setText('steps', state.steps);
  setText('placed', placed);
  setText('end-count', ` / ${ends}`);
  find('progress', HTMLProgressElement).value = ends > 0 ? placed / ends : 1;
  button('undo').disabled = recording ? recording.step === 0 : !state.canUndo;
  button('redo').disabled = recording ? recording.step === recording.length : !state.canRedo;
  button('reset').disabled = state.steps === 0;
  button('watch').hidden = state.ahead === 0;
  setText('watch-label', `Watch ${plural(state.ahead, 'step')}`);
}

/** @param {State} state */
function drawMoves({recent, steps}) {
  const list = find('moves', HTMLOListElement);
  const content = `${steps} ${recent}`;
  if (list.dataset.content === content) return;  // Leaves the reader's scrolling alone.
  list.dataset.content = content;
  list.start = steps - recent.length + 1;
  list.replaceChildren(...recent.map((slide) =>
    Object.assign(document.createElement('li'), {textContent: formatMove(slide)})));
  list.scrollTop = list.scrollHeight;
}

/**
 * Whether the solver has a move to offer, or may soon have one.
 * @param {State} state
 */
export function canHelp({status, outlook}) {
  return status === 'playing' && (outlook.kind === 'winnable' || outlook.kind === 'thinking');
}

/**
 * @param {State} state
 * @param {Help} help
 * @param {Player} player
 */
export function drawPanel(state, help, player) {
  const title = `${state.name} · ${state.end[0].length} × ${state.end.length}`;
  setText('puzzle-name', title);
  document.title = `${title} · Bits on Ice`;
  drawScore(state, player);

  drawOutlook('solver', state.outlook, describePosition(state, help));
  setText('playback-label', help === 'solving' || player.playing ? 'Pause' : 'Play solution');
  button('playback').disabled = !canHelp(state) && !player.playing;
  button('hint').disabled = !canHelp(state);
  button('step').disabled = !canHelp(state) || state.outlook.kind === 'thinking';
  drawMoves(state);  // Last, since the cards above decide how much room the list has.
}
