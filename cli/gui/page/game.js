// The game screen: sends the player's actions to the server and shows what comes back.

import * as api from './api.js';
import {BoardView} from './board_view.js';
import {destinationOf, originOf} from './cells.js';
import {button, find, showProblem} from './dom.js';
import {POLL_INTERVAL} from './outlook.js';
import {canHelp, drawPanel} from './panel.js';
import {Player} from './player.js';
import {ProofView} from './proof.js';

/** @typedef {import('./recording.js').Recording} Recording */
/** @typedef {import('./api.js').Slide} Slide */
/** @typedef {import('./api.js').State} State */

const SLIDE_MILLISECONDS = 180;

const MOVES_LISTED_IN_PLAYBACK = 24;

// Nobody reads the cards faster, and they take longer to redraw than the board does.
const HURRIED_PANEL_MILLISECONDS = 150;

/**
 * The slide that leads from one state to the next, if a single one does.
 * @param {State} before
 * @param {State} after
 * @returns {import('./board_view.js').Glide | null}
 */
function glideBetween(before, after) {
  if (Math.abs(after.steps - before.steps) !== 1 || String(before.start) !== String(after.start)) {
    return null;
  }
  const undone = after.steps < before.steps;
  const {recent} = undone ? before : after;
  const slide = recent[recent.length - 1];
  const ends = [originOf(slide), destinationOf(slide)];
  const [from, to] = undone ? ends.reverse() : ends;
  return {from, to, milliseconds: SLIDE_MILLISECONDS};
}

/**
 * The state at a step that the server has not been asked about.
 * @param {State} state
 * @param {Recording} recording
 * @returns {State}
 */
const frameOf = (state, recording) => ({
  ...state,
  position: recording.position(),
  steps: recording.step,
  recent: recording.recent(MOVES_LISTED_IN_PLAYBACK),
  status: 'watching',
  legal: [],
  outlook: {kind: 'waiting'},
});

export class Game {
  /** @param {State} state */
  constructor(state) {
    this.reply = state;  // The server's last word.
    this.state = state;  // What is on the screen.
    /** @type {import('./panel.js').Help} */
    this.help = 'none';
    this.timer = 0;
    this.panelDrawnAt = 0;
    this.view = new BoardView(find('board', SVGSVGElement), (slide) => this.move(slide));
    this.proof = new ProofView('checks', (cells) => this.view.mark(cells));
    this.player = new Player(() => this.draw(), () => this.refresh());

    const {rink} = this.view;
    rink.setPixels(state.pixels);
    button('zoom-in').onclick = () => rink.zoom(1);
    button('zoom-out').onclick = () => rink.zoom(-1);
    button('zoom-fit').onclick = () => rink.fit();
    button('undo').onclick = () => this.travel(-1, api.undo);
    button('redo').onclick = () => this.travel(1, api.redo);
    button('reset').onclick = () => this.travel(-Infinity, api.reset);
    button('step').onclick = () => this.act(api.step);
    button('think').onclick = () => this.act(api.longer);
    button('leave').onclick = () => this.act(api.leave);
    button('hint').onclick = () => this.setHelp('hinting');
    button('playback').onclick = () => this.toggleSolution();
    button('watch').onclick = () =>
      (this.player.recording ? this.player.toggle() : this.watch(api.review));
    this.follow(Promise.resolve(state));
  }

  /** @param {Slide} slide */
  move(slide) {
    return this.act(() => api.move(slide));
  }

  /**
   * An action of the player's. It ends a hint or a playback.
   * @param {() => Promise<State>} request
   */
  act(request) {
    showProblem();
    this.pause();
    return this.follow(request());
  }

  /** @param {() => Promise<State>} request One that lines up a recording, which then plays. */
  async watch(request) {
    if (!await this.act(request)) return;
    showProblem(this.reply.recording?.illegal?.why);
    this.player.play();
  }

  pause() {
    this.player.pause();
    this.setHelp('none');
  }

  /** Catches up with the solver, or with another tab. */
  refresh() {
    this.player.report();
    return this.follow(api.state());
  }

  /**
   * Undo, redo and reset only move through a recording while there is one.
   * @private
   * @param {number} steps
   * @param {() => Promise<State>} request
   */
  travel(steps, request) {
    const {recording} = this.player;
    if (recording) {
      this.player.seek(recording.step + steps);
    } else {
      this.act(request);
    }
  }

  /** @private */
  toggleSolution() {
    if (this.player.playing) {
      this.player.toggle();
    } else if (this.help === 'solving') {
      this.setHelp('none');
    } else {
      this.setHelp('solving');
      this.refresh();
    }
  }

  /**
   * @private
   * @param {import('./panel.js').Help} help
   */
  setHelp(help) {
    this.help = help;
    this.draw();
  }

  /**
   * @private
   * @param {Promise<State>} request
   * @returns {Promise<boolean>} Whether it succeeded.
   */
  async follow(request) {
    clearTimeout(this.timer);
    try {
      await this.receive(await request);
      return true;
    } catch (error) {
      this.setHelp('none');
      showProblem(error);
      return false;
    }
  }

  /**
   * @private
   * @param {State} state
   */
  async receive(state) {
    await this.player.follow(state);
    this.reply = state;
    this.draw();

    clearTimeout(this.timer);
    const {kind} = this.state.outlook;
    if (kind === 'thinking') this.timer = setTimeout(() => this.refresh(), POLL_INTERVAL);
    if (kind === 'winnable' && this.help === 'solving') this.watch(api.solution);
  }

  /** @private */
  draw() {
    const {recording, playing, hurried} = this.player;
    const moving = recording && (playing || recording.step !== this.reply.steps);
    const state = moving ? frameOf(this.reply, recording) : this.reply;
    const {outlook} = state;
    if (!canHelp(state)) this.help = 'none';

    this.view.draw(state, hurried ? null : glideBetween(this.state, state), hurried);
    const hinting = outlook.kind === 'winnable' && this.help === 'hinting';
    this.view.showHint(hinting ? outlook.next : null);
    const illegal = state.steps === recording?.length && state.recording?.illegal;
    this.view.showIllegal(illegal ? illegal.cell : null);
    this.proof.show(outlook);
    const panelIsFresh = playing && hurried && this.state.status === state.status &&
      performance.now() - this.panelDrawnAt < HURRIED_PANEL_MILLISECONDS;
    this.state = state;
    if (panelIsFresh) return;
    drawPanel(state, this.help, this.player);
    this.panelDrawnAt = performance.now();
  }
}
