// Draws a position with its arrows, and animates slides.

import {destinationOf, formatMove, has, originOf, withCells} from './cells.js';
import {addShape, find, setAttributes} from './dom.js';
import {Rink} from './rink.js';
import {Scene} from './scene.js';
import {ARROW, BIT_RADIUS, circle, square} from './shapes.js';

/** @typedef {import('./api.js').Cell} Cell */
/** @typedef {import('./api.js').Slide} Slide */
/** @typedef {import('./api.js').State} State */
/** @typedef {{from: Cell, to: Cell, milliseconds: number}} Glide */

const ANGLES = {E: 0, S: 90, W: 180, N: 270};

// In pixels. On smaller cells arrows cannot be hit, and there would be too many to draw.
const SMALLEST_CELL_WITH_ARROWS = 9;

// The radius, in pixels, of a ring that catches the eye on a large board.
const SMALLEST_RING = 11;

/**
 * Shows the way that a slide takes, or nothing.
 * @param {SVGGElement} group
 * @param {Slide | null} slide
 */
function drawTrail(group, slide) {
  group.replaceChildren();
  if (!slide) return;
  const [x, y, , toX, toY] = slide;
  addShape(group, 'path', {class: 'trail', d: `M${toX}.5 ${toY}.5L${x}.5 ${y}.5`});
  addShape(group, 'path', {class: 'ghost', d: circle(toX, toY)});
}

export class BoardView {
  /**
   * @param {SVGSVGElement} svg
   * @param {(slide: Slide) => void} onChoose Called when an arrow is clicked.
   */
  constructor(svg, onChoose) {
    this.onChoose = onChoose;
    this.rink = new Rink(svg, () => {
      this.scene.redraw();
      this.drawArrows();
      this.drawIllegal();
    });
    this.rink.viewport.addEventListener('scroll', () => this.drawArrows());
    /** @type {Scene} */
    this.scene = new Scene(this.rink, 'none');
    const {content} = this.rink;
    const {underBits} = this.scene;
    this.marks = addShape(underBits, 'path', {class: 'marks'});
    this.preview = addShape(underBits, 'g');
    this.hint = addShape(underBits, 'g', {class: 'hint'});
    this.arrowGroup = addShape(content, 'g');
    /** @type {Map<string, SVGGElement>} */
    this.arrows = new Map();
    /** @type {State | null} */
    this.state = null;
    /** @type {Slide | null} */
    this.hinted = null;
    /** @type {Animation | null} */
    this.animation = null;
    this.glider = addShape(content, 'circle', {class: 'bits overlay', cx: 0.5, cy: 0.5, r: 0});
    /** @type {[number, number] | null} */
    this.illegalCell = null;
    this.illegal = addShape(content, 'circle', {class: 'illegal overlay'});
  }

  /**
   * @param {State} state
   * @param {Glide | null} glide How the position came about.
   * @param {boolean} hurried Whether very different positions will follow quickly.
   */
  draw(state, glide, hurried) {
    const before = this.state;
    this.state = state;
    if (!before || String(before.position) !== String(state.position)) {
      drawTrail(this.preview, null);
      this.drawBits(state, glide, hurried);
    } else if (!this.animation) {
      this.scene.draw(state.position, state.end, hurried);
    }
    this.drawArrows();
  }

  /** @param {[number, number] | null} cell Where an illegal move begins. */
  showIllegal(cell) {
    if (String(cell) === String(this.illegalCell)) return;
    this.illegalCell = cell;
    this.drawIllegal();
    if (cell) this.illegal.scrollIntoView({block: 'nearest', inline: 'nearest'});
  }

  /** @param {[number, number][]} cells */
  mark(cells) {
    this.marks.setAttribute('d', cells.map(([x, y]) => square(x, y)).join(''));
  }

  /** @param {Slide | null} slide */
  showHint(slide) {
    if (String(slide) === String(this.hinted)) return;
    this.hinted = slide;
    this.arrowGroup.classList.toggle('hinting', slide !== null);
    drawTrail(this.hint, slide);
    this.drawArrows();
    if (!slide) return;
    this.hint.scrollIntoView({block: 'nearest', inline: 'nearest'});
    addShape(this.hint, 'circle', {class: 'halo', cx: slide[0] + 0.5, cy: slide[1] + 0.5, r: 0.42});
  }

  /**
   * @private
   * @param {State} state
   * @param {Glide | null} glide
   * @param {boolean} hurried
   */
  drawBits({position, end}, glide, hurried) {
    this.animation?.cancel();
    const settle = () => {
      this.animation = null;
      this.glider.setAttribute('r', '0');
      this.scene.draw(position, end, hurried);
    };
    if (!glide || matchMedia('(prefers-reduced-motion: reduce)').matches) {
      settle();
      return;
    }
    this.scene.draw(withCells(position, [glide.to], false), end);
    this.glider.setAttribute('r', String(BIT_RADIUS));
    this.animation = this.glider.animate(
        [glide.from, glide.to].map(({x, y}) => ({transform: `translate(${x}px, ${y}px)`})),
        {duration: glide.milliseconds, easing: 'cubic-bezier(.4, 0, .8, .8)'});
    this.animation.onfinish = settle;
  }

  /** @private */
  drawIllegal() {
    const [x, y] = this.illegalCell || [0, 0];
    const shown = this.illegalCell && this.rink.contains({x, y});
    const radius = Math.max(0.55, SMALLEST_RING / this.rink.pixels);
    setAttributes(this.illegal, {cx: x + 0.5, cy: y + 0.5, r: shown ? radius : 0});
  }

  /**
   * Only the arrows in view exist, and those that stay are not touched.
   * @private
   */
  drawArrows() {
    const {state, rink} = this;
    if (!state) return;
    const tooSmall = rink.pixels < SMALLEST_CELL_WITH_ARROWS;
    find('legend', HTMLElement).classList.toggle('no-arrows', tooSmall);
    const slides = tooSmall ? [] : state.legal;
    const inView = slides.length > 0 ? rink.visibility() : () => false;
    const stale = this.arrows;
    this.arrows = new Map();
    for (const slide of slides) {
      if (!inView(originOf(slide))) continue;
      const kind = has(state.end, originOf(slide)) ? 'placed' : 'astray';
      const key = `${slide} ${kind}`;
      const arrow = stale.get(key) || this.addArrow(slide, kind);
      arrow.classList.toggle('hinted', String(slide) === String(this.hinted));
      stale.delete(key);
      this.arrows.set(key, arrow);
    }
    for (const arrow of stale.values()) arrow.remove();
  }

  /**
   * @private
   * @param {Slide} slide
   * @param {'placed' | 'astray'} kind
   */
  addArrow(slide, kind) {
    const [x, y, direction] = slide;
    const to = destinationOf(slide);
    const arrow = addShape(this.arrowGroup, 'g', {
      'class': `arrow ${kind}`,
      'transform': `translate(${x}.5 ${y}.5) rotate(${ANGLES[direction]})`,
      'role': 'button',
      'aria-label': `${formatMove(slide)}, stops at ${to.x} ${to.y}`,
      'data-move': formatMove(slide),
    });
    addShape(arrow, 'path', {class: 'reach', d: ARROW.reach});
    addShape(arrow, 'path', {class: 'head', d: ARROW[kind]});
    arrow.onclick = () => this.onChoose(slide);
    arrow.onpointerenter = () => drawTrail(this.preview, slide);
    arrow.onpointerleave = () => drawTrail(this.preview, null);
    return arrow;
  }
}
