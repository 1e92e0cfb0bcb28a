// The bar below the board that plays a recording. It needs no request for a move; it only tells the
// server now and then how far it has come, so that the output can catch up when the program ends.

import * as api from './api.js';
import {button, find, plural, setText, showProblem} from './dom.js';
import {Recording} from './recording.js';

// In moves a second.
const SPEEDS = [2, 5, 20, 100, 1000, 10000];
const FASTEST_GLIDING_SPEED = 5;

// In seconds, for a whole list: at the highest speed, and at most at the speed that is preset.
const SHORTEST_SHOW = 10;
const LONGEST_PRESET_SHOW = 30;

// In milliseconds.
const REPORT_INTERVAL = 200;
const SLIDER_REST = 150;
const LONGEST_FRAME = 1000;  // A hidden tab gets no frames, and should not skip ahead for that.

/** @param {number} length */
function speedOptions(length) {
  const top = length / SHORTEST_SHOW;
  const options = SPEEDS.filter((speed) => speed < top || speed <= FASTEST_GLIDING_SPEED)
      .map((speed) => new Option(`${plural(speed, 'move')}/s`, String(speed)));
  if (top > FASTEST_GLIDING_SPEED) options.push(new Option(`All in ${SHORTEST_SHOW} s`, `${top}`));
  const preset = options.find(({value}) => length / Number(value) <= LONGEST_PRESET_SHOW);
  if (preset) preset.selected = true;
  return options;
}

export class Player {
  /**
   * @param {() => void} onFrame The step has changed, or the player has started or stopped.
   * @param {() => void} onRest It has come to rest, so the position deserves its arrows.
   */
  constructor(onFrame, onRest) {
    this.onFrame = onFrame;
    this.onRest = onRest;
    /** @type {Recording | null} */
    this.recording = null;
    this.number = 0;
    /** @type {{number: number, opened: Promise<void>} | null} */
    this.request = null;
    this.playing = false;
    this.scrubbing = false;
    this.confirmedStep = 0;  // The last that the server is known to have heard of.
    this.animationFrame = 0;
    this.restTimer = 0;
    this.slider = find('seek', HTMLInputElement);
    this.speed = find('speed', HTMLSelectElement);

    this.slider.oninput = () => this.seek(this.slider.valueAsNumber, true);
    button('toggle').onclick = () => this.toggle();
    button('to-illegal').onclick = () => this.seek(Infinity);
  }

  /** Whether positions follow each other too quickly for a bit to be seen sliding. */
  get hurried() {
    return this.scrubbing || (this.playing && Number(this.speed.value) > FASTEST_GLIDING_SPEED);
  }

  /**
   * Opens the state's recording if that is new, or closes if there is none.
   * @param {import('./api.js').State} state
   */
  async follow({recording, start, steps}) {
    if (!recording) {
      this.halt();
      this.recording = this.request = null;
      this.drawBar();
      return;
    }
    if (this.request?.number !== recording.number) {
      const opened = api.slides()
          .then(({slides}) => this.open(new Recording(start, slides), steps, recording));
      this.request = {number: recording.number, opened};
    }
    await this.request.opened;
  }

  toggle() {
    if (!this.playing) {
      this.play();
    } else if (this.recording) {
      this.seek(this.recording.step);
    }
  }

  /** From the start again, if it stands at the end. */
  play() {
    const {recording} = this;
    if (!recording) return;
    this.halt();
    this.playing = true;
    if (recording.step === recording.length) recording.seek(0);
    let progress = recording.step;
    let lastFrame = performance.now();
    let lastReport = -Infinity;
    const advance = () => {
      const now = performance.now();
      progress += Number(this.speed.value) * Math.min(now - lastFrame, LONGEST_FRAME) / 1000;
      lastFrame = now;
      if (progress >= recording.length) {
        this.seek(recording.length);
        return;
      }
      this.animationFrame = requestAnimationFrame(advance);
      if (Math.floor(progress) === recording.step) return;
      recording.seek(Math.floor(progress));
      this.showFrame();
      if (now - lastReport < REPORT_INTERVAL) return;
      lastReport = now;
      this.report();
    };
    this.animationFrame = requestAnimationFrame(advance);
    this.showFrame();
  }

  /**
   * Pauses at that step.
   * @param {number} step
   * @param {boolean} scrubbing Whether more steps will probably follow at once.
   */
  seek(step, scrubbing = false) {
    this.halt();
    this.recording?.seek(step);
    this.scrubbing = scrubbing;
    this.showFrame();
    if (scrubbing) {
      this.restTimer = setTimeout(() => this.seek(step), SLIDER_REST);
    } else {
      this.onRest();
    }
  }

  /** Stops where it is. The server hears of that step before any later request. */
  pause() {
    this.halt();
    this.drawBar();
    this.report();
  }

  /** If the program has ended, the board goes back to where its output leads. */
  report() {
    const {recording} = this;
    if (!recording) return;
    const {step} = recording;
    api.seek(this.number, step).then(() => {
      if (recording === this.recording) this.confirmedStep = step;
    }, (error) => {
      this.halt();
      this.recording?.seek(this.confirmedStep);
      this.showFrame();
      showProblem(error);
    });
  }

  /**
   * @private
   * @param {Recording} recording
   * @param {number} step
   * @param {import('./api.js').RecordingState} state
   */
  open(recording, step, {number, illegal}) {
    this.halt();
    recording.seek(step);
    this.recording = recording;
    this.number = number;
    this.confirmedStep = step;
    this.slider.max = String(recording.length);
    this.speed.replaceChildren(...speedOptions(recording.length));
    button('to-illegal').hidden = !illegal;
    this.drawBar();
  }

  /** @private */
  halt() {
    cancelAnimationFrame(this.animationFrame);
    clearTimeout(this.restTimer);
    this.playing = this.scrubbing = false;
  }

  /** @private */
  showFrame() {
    this.drawBar();
    this.onFrame();
  }

  /** @private */
  drawBar() {
    const {recording} = this;
    find('player', HTMLElement).hidden = !recording;
    if (!recording) return;
    this.slider.valueAsNumber = recording.step;
    setText('toggle-label', this.playing ? 'Pause' : 'Watch');
    const numbers = [recording.step, recording.length].map((n) => n.toLocaleString('en'));
    setText('place', numbers.join(' / '));
  }
}
