// The game screen: sends the player's actions to the server and shows what comes back.

import * as api from './api.js';
import {BoardView} from './board_view.js';
import {destinationOf, originOf} from './cells.js';
import {button, find, showProblem} from './dom.js';
import {POLL_INTERVAL} from './outlook.js';
import {canHelp, drawPanel} from './panel.js';
import {ProofView} from './proof.js';

/** @typedef {import('./api.js').Slide} Slide */
/** @typedef {import('./api.js').State} State */

// In milliseconds. Playback hurries through a long solution, and slows down toward its end.
const SLIDE_TIME = 200;
const SLOWEST_BEAT = 550;
const PLAYBACK_HORIZON = 8000;

/**
 * The slide that leads from one state to the next, if a single one does.
 * @param {State} before
 * @param {State} after
 * @param {number} milliseconds
 * @returns {import('./board_view.js').Glide | null}
 */
function glideBetween(before, after, milliseconds) {
  if (Math.abs(after.steps - before.steps) !== 1 || String(before.start) !== String(after.start)) {
    return null;
  }
  const undone = after.steps < before.steps;
  const {recent} = undone ? before : after;
  const slide = recent[recent.length - 1];
  const ends = [originOf(slide), destinationOf(slide)];
  const [from, to] = undone ? ends.reverse() : ends;
  return {from, to, milliseconds};
}

export class Game {
  /** @param {State} state */
  constructor(state) {
    this.state = state;
    /** @type {import('./panel.js').Help} */
    this.help = 'none';
    this.timer = 0;
    this.view = new BoardView(find('board', SVGSVGElement), (slide) => this.move(slide));
    this.proof = new ProofView('checks', (cells) => this.view.mark(cells));

    const {rink} = this.view;
    rink.setPixels(state.pixels);
    button('zoom-in').onclick = () => rink.zoom(1);
    button('zoom-out').onclick = () => rink.zoom(-1);
    button('zoom-fit').onclick = () => rink.fit();
    button('undo').onclick = () => this.act(api.undo());
    button('redo').onclick = () => this.act(api.redo());
    button('reset').onclick = () => this.act(api.reset());
    button('step').onclick = () => this.act(api.step());
    button('think').onclick = () => this.act(api.longer());
    button('hint').onclick = () => this.setHelp('hinting');
    button('playback').onclick = () => this.setHelp(this.help === 'playing' ? 'none' : 'playing');
    button('watch').onclick = () => this.setHelp(this.help === 'watching' ? 'none' : 'watching');
    this.show(state);
  }

  /** @param {Slide} slide */
  move(slide) {
    return this.act(api.move(slide));
  }

  /**
   * An action of the player's. It ends a hint or a playback.
   * @param {Promise<State>} request
   */
  act(request) {
    showProblem();
    this.pause();
    return this.follow(request);
  }

  /**
   * Plays a file's moves from the start.
   * @param {import('./api.js').Upload} file
   */
  async watch(file) {
    this.pause();
    const state = await api.watch(file);
    this.help = 'watching';
    this.show(state);
    showProblem(state.notice);
  }

  pause() {
    this.setHelp('none');
  }

  /** Catches up with the solver, or with another tab. */
  refresh() {
    return this.follow(api.state());
  }

  /**
   * @private
   * @param {import('./panel.js').Help} help
   */
  setHelp(help) {
    this.help = help;
    this.show(this.state);
  }

  /**
   * @private
   * @param {Promise<State>} request
   */
  async follow(request) {
    clearTimeout(this.timer);
    try {
      this.show(await request);
    } catch (error) {
      this.help = 'none';
      drawPanel(this.state, this.help);
      showProblem(error);
    }
  }

  /**
   * @private
   * @param {State} state
   */
  show(state) {
    const {outlook} = state;
    if (this.help === 'watching' ? state.ahead === 0 : !canHelp(state)) this.help = 'none';
    const winnable = outlook.kind === 'winnable';
    const solving = winnable && this.help === 'playing';
    const watching = this.help === 'watching';
    const beat = Math.min(SLOWEST_BEAT,
        PLAYBACK_HORIZON / (solving ? outlook.movesLeft : watching ? state.ahead : 1));

    this.view.draw(state, glideBetween(this.state, state, Math.min(SLIDE_TIME, beat)));
    this.view.showHint(winnable && this.help === 'hinting' ? outlook.next : null);
    this.proof.show(outlook);
    drawPanel(state, this.help);
    this.state = state;

    clearTimeout(this.timer);
    if (watching || solving) {
      this.timer = setTimeout(() => this.follow(watching ? api.redo() : api.step()), beat);
    } else if (outlook.kind === 'thinking') {
      this.timer = setTimeout(() => this.refresh(), POLL_INTERVAL);
    }
  }
}
