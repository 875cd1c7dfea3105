// One cell on the screen: what it shows, and how it is changed.
/** @import {Cell, Point} from '../types.js' */
/** @import {Manner, State} from '../core/document.js' */
/** @import {EditManner} from './edits.js' */
/** @import {Subject} from '../core/channel.js' */
import { isLocked, withAuthorsChanges } from '../core/authoring.js';
import { hasSeveralSteps, isPlayed, pastSets } from '../core/steps.js';
import { Glide } from './glide.js';
import { Channel } from '../core/channel.js';
import { commit, dataKeys, findCell, keyOf, notebook, sameState, stateOf, withCell } from '../core/document.js';
import { echoPoints } from '../figure/echo.js';
import { Edits } from './edits.js';
import { changedCell, follow } from '../core/lists.js';
import { fitAt, views } from '../page/views.js';
import { refreshTip, showLocks, showSelection, showTip } from '../figure/marks.js';
import { withSharedMarks } from '../core/linked.js';
import { isGuarded } from '../core/tables.js';
import { announce, complain, magnification, toast } from '../page/page.js';
import { engine } from '../page/request.js';
import { postForText } from '../page/server.js';
import { slideFor } from './live_numbers.js';
import { withNotesFollowing } from '../core/notes.js';
import { PanelView } from './panel_view.js';
import { parse, patch, patchById } from '../page/patch.js';
import { findAll } from '../page/dom.js';

/**
 * One plot of a cell, with the points that it shows now and those that it was drawn from.
 * @typedef {Pick<CellView, 'cell' | 'data' | 'plot' | 'drawn'>} Pane
 */

// A change that the server has yet to make is not in the saved notebook.
addEventListener('beforeunload', (event) => {
  if ([...views.values()].some((view) => view.edits.slow)) event.preventDefault();
});

/** The results that are read out after a change. */
const announced = '.figure-note, .my-line, .sentence, .reading .notice, [data-solved=true] .badge';

/**
 * Lists the other cells' points that a cell could use, once each.
 * @param {Cell} cell
 */
function peersOf(cell) {
  const peers = notebook.cells.flatMap(({ id, type, data, title }, i) =>
    data && type === cell.type && id !== cell.id ? [{ data, title: title || `cell ${i + 1}` }] : []);
  return peers.filter((peer, i) => peers.findIndex((other) => other.data === peer.data) === i);
}

export class CellView {
  /** @type {(view: CellView) => boolean} Says which cells a live class draws, so that they ask for no picture. */
  static isHeld = () => false;

  /** @type {(point: Point) => boolean} Says which points a live class keeps from being moved or erased. */
  isFixed = () => false;
  screen = { tool: '', editing: false, rows: { sort: '', descending: false, find: '' }, staging: false, slide: '' };
  glide = new Glide(this);
  /** The class of new points: that of the last Add tool chosen. */
  chosenClass = 0;
  /** @type {string[]} The classes that `chosenClass` counts in. */
  #classes = [];
  /** @type {string | undefined} The key of the user's own table that the points were last seen to be of. */
  #table;
  /** Whether a point or a slider is being dragged. */
  live = false;
  /** The index of the point that the keyboard acts on, or −1. */
  selected = -1;
  /** @type {{x: number, y: number} | null} Where Enter would use the tool. */
  cursor = null;
  /** @type {string} The path of the handle that the keyboard acts on, if any. */
  handle = '';
  /** @type {{controls: State, results: State}} What the server last drew each from. */
  shown;
  /** @type {Point[]} The points that `selected` counts in. */
  #counted;
  /** @type {(() => void) | null} Runs once the cell is next up to date. */
  whenSettled = null;
  /** Whether the reader changed this cell since its result was last announced. */
  #touched = false;
  /** Whether the last request failed, so that what is shown is of an earlier state. */
  #failed = false;
  edits = new Edits(this, () => views.get(this.id) === this, () => this.#markBusy());
  #size = { width: 0, height: 0 };
  #resizes = new ResizeObserver(() => this.measure());

  /**
   * @param {Cell} cell
   * @param {HTMLElement} slot
   */
  constructor(cell, slot) {
    this.id = cell.id;
    this.slot = slot;
    this.lastCell = cell;
    const state = stateOf(cell);
    this.shown = { controls: state, results: state };
    this.#counted = state.data.points;
    this.panel = new PanelView(this);
    this.channel = new Channel((body, sending) => postForText('ui/cell', body, sending), {
      want: () => (this.held ? null : this.#subject()),
      show: (html, subject, stale) => this.#show(html, subject, stale),
      fail: (error) => {
        complain(error);
        this.#failed = true;
        this.#markBusy();
      },
      waiting: () => this.#markSlow(),
    });
    this.#resizes.observe(slot);
    this.measure();
  }

  get held() {
    return CellView.isHeld(this);
  }

  /** A published figure is right as it came, however long the engine takes to arrive. */
  get asPublished() {
    return engine?.started === false && !!this.plot && sameState(this.shown.results, this.state);
  }

  get cell() {
    return (this.lastCell = findCell(this.id) ?? this.lastCell);
  }

  /** @returns {CellView | undefined} The view of the figure that a kept tab follows, or for any other cell itself. */
  get figure() {
    const followed = views.get(this.cell.of ?? '');
    return this.cell.of ? (followed?.cell.data ? followed : undefined) : this;
  }

  /** @returns {PanelView[]} Its open tab, and those that are kept. */
  get panels() {
    return [this, ...[...views.values()].filter((view) => view.lastCell.of === this.id)].map((view) => view.panel);
  }

  /**
   * @param {Element} element
   * @returns {PanelView}
   */
  panelAt(element) {
    return this.panels.find((panel) => panel.host.slot.contains(element)) ?? this.panel;
  }

  get state() {
    return stateOf(this.cell);
  }

  /** The points of the fit in focus. */
  get data() {
    return this.state.data;
  }

  /** The cell's own points, which hold its view. */
  get home() {
    return this.state.sets[this.cell.data ?? ''] ?? this.data;
  }

  get plots() {
    return findAll(this.slot, '.plot');
  }

  /** @returns {HTMLElement | null} The plot of the fit in focus. */
  get plot() {
    const { fits, focus = 1 } = this.cell;
    const inPane = `.pane[data-style="${fits?.[focus - 1]?.style}"] .plot`;
    return this.slot.querySelector(inPane) ?? this.slot.querySelector('.plot');
  }

  /** @returns {Point[]} The points in that plot as the server last drew it. */
  get drawn() {
    return this.paneAt(this.plot).drawn;
  }

  /**
   * @param {HTMLElement | null} plot
   * @returns {Pane}
   */
  paneAt(plot) {
    const view = this;
    /** @param {State} state */
    const pointsIn = ({ cell, sets, data }) => sets[keyOf(cell, fitAt(cell, plot)) ?? ''] ?? data;
    return {
      plot,
      get cell() { return view.cell; },
      get data() { return pointsIn(view.state); },
      get drawn() { return pointsIn(view.shown.results).points; },
    };
  }

  /**
   * Brings the fit into focus whose pane holds an element, if there is one. Reports whether the focus moved.
   * @param {Element | null} element
   */
  focusPane(element) {
    const fit = fitAt(this.cell, element);
    const focus = fit && (this.cell.fits ?? []).indexOf(fit) + 1;
    return !!focus && focus !== (this.cell.focus ?? 1) && this.set({ 'cell.focus': focus }, { quiet: true });
  }

  /**
   * Returns the cell and the points from which the server drew an element.
   * @param {Element} element
   */
  drawnFor(element) {
    const { shown } = element.closest('.panel-body') ? this.panelAt(element) : this;
    return element.closest('[data-live]') ? shown.results : shown.controls;
  }

  /** Has every control drawn again, so that it shows what is in use. */
  redraw() {
    this.channel.repeat();
    for (const panel of this.panels) panel.repeat();
    this.#markBusy();
  }

  /** As classes come and go, Add stays with its own. If that has gone, it takes the first. */
  #followClass() {
    const [before, classes] = [this.#classes, this.data.classes ?? []];
    this.#classes = classes;
    if (before.length === classes.length || this.chosenClass >= before.length) return;
    this.chosenClass = Math.max(classes.indexOf(before[this.chosenClass]), 0);
    const tool = this.chosenClass ? `add:${this.chosenClass}` : 'add';
    if (this.screen.tool.startsWith('add')) this.screen = { ...this.screen, tool };
  }

  /** A newly imported table starts with Inspect, whatever tool was in use, and other points never have it. */
  #followTable() {
    const table = isGuarded(this.data) ? this.data.from?.table ?? '' : undefined;
    const isNew = table !== undefined && table !== this.#table && this.#table !== '';
    if (isNew || (table === undefined && this.screen.tool === 'inspect')) this.screen = { ...this.screen, tool: '' };
    this.#table = table;
  }

  refresh() {
    this.#followClass();
    this.#followTable();
    this.channel.poke();
    for (const panel of this.panels) panel.refresh();
    this.#echo();
    this.#markBusy();
  }

  close() {
    views.delete(this.id);
    showTip();
    this.#resizes.disconnect();
    this.channel.cancel();
    this.panel.channel.cancel();
    this.slot.remove();
  }

  /** @param {string} selector */
  focus(selector) {
    /** @type {HTMLElement | null} */ (this.slot.querySelector(selector))?.focus({ preventScroll: true });
  }

  /**
   * Focuses a part that has just appeared, and scrolls as little as brings it into sight.
   * @param {string} selector
   */
  show(selector) {
    this.focus(selector);
    this.slot.querySelector(selector)?.scrollIntoView({ block: 'nearest' });
  }

  /** @param {boolean} live */
  setLive(live) {
    this.live = live;
    this.slot.classList.toggle('moving', live);
    // A sentence that loses a line in mid-drag must not pull the page up.
    this.slot.style.minHeight = live ? `${this.slot.offsetHeight}px` : '';
    this.refresh();
  }

  /**
   * Sets values by paths that begin with cell, data or screen.
   * @param {Record<string, unknown>} changes
   * @param {Manner} [manner]
   */
  set(changes, manner) {
    const [before, paths] = [this.state, Object.keys(changes)];
    if (paths.some((path) => isLocked(before.data, path))) {
      toast('That point is locked.');
      return false;
    }
    let state = { ...before, screen: this.screen };
    for (const [path, value] of Object.entries(changes)) state = changedCell(state, path, value);
    this.screen = state.screen;
    const [tool, chosenClass = 0] = this.screen.tool.split(':');
    if (tool === 'add') this.chosenClass = Number(chosenClass);
    if (sameState(before, state)) {
      this.refresh();
      return true;
    }
    this.#touched ||= !manner?.quiet;
    const next = withSharedMarks(withCell(state.cell, state.sets, state.tables), state.cell);
    return commit(withAuthorsChanges(notebook, withNotesFollowing(notebook, next), before.cell, paths), manner);
  }

  /**
   * Has the server make a change.
   * @param {object} edit
   * @param {EditManner} [manner]
   * @param {() => boolean} [applies] Whether the edit still means what it did, when its turn comes.
   */
  edit(edit, manner = {}, applies = () => true) {
    return this.edits.add(edit, manner, applies);
  }

  #markBusy() {
    this.slot.setAttribute('aria-busy', String(!this.channel.idle || !this.edits.idle || !!this.glide.frame));
    this.#markSlow();
  }

  #markSlow() {
    this.slot.classList.toggle('slow', (this.channel.slow && !this.asPublished) || this.edits.slow || this.#failed);
    this.slot.classList.toggle('failed', this.#failed && this.channel.idle);
  }

  measure() {
    const { plot } = this;
    if (plot) this.#resizes.observe(plot);
    const scale = magnification();
    if (plot?.clientWidth) {
      this.#size = { width: Math.round(plot.clientWidth / scale), height: Math.round(plot.clientHeight / scale) };
    }
    this.panel.measure();
    this.refresh();
  }

  /** @returns {Subject} */
  #subject() {
    const { cell, state, live } = this;
    const shared = notebook.cells.some((other) => other !== cell && dataKeys(other).some((key) => key in state.sets));
    const peers = this.screen.editing ? peersOf(cell) : [];
    const beside = !!cell.data && (hasSeveralSteps(cell) || !!notebook.cells[notebook.cells.indexOf(cell) - 1]?.beside);
    const steps = { played: !live && isPlayed(notebook, cell), glide: this.glide.frame };
    const screen = { ...this.screen, rows: undefined, class: this.chosenClass, figure: this.#size };
    const words = { ...slideFor(cell, this.screen.editing), handed_in: !!notebook.author };
    const reach = live ? 'none' : 'used';
    const past = live ? undefined : pastSets(notebook, cell);
    return { ...state, reach, past, screen: { ...screen, ...words, ...steps, live, peers, shared, beside } };
  }

  /**
   * An answer that the notebook has overtaken may update the results, but never the controls.
   * @param {string} html
   * @param {Subject} subject
   * @param {boolean} stale
   */
  #show(html, subject, stale) {
    const fresh = parse(html);
    const whole = fresh.querySelector('.cell');
    const old = this.slot.firstElementChild;
    this.shown.results = subject;
    this.#failed = false;
    if (whole && !old) this.slot.append(whole.cloneNode());
    if (whole && (!stale || !old)) {
      this.shown.controls = subject;
      patch(/** @type {Element} */ (this.slot.firstElementChild), whole);
      this.measure();
    } else {
      patchById(fresh.querySelectorAll('[data-live]'));
      this.#echo();
    }
    this.#markBusy();
    if (whole && !stale && !subject.screen.glide) this.#settle();
  }

  #echo() {
    const { points } = this.data;
    [this.selected, this.#counted] = [follow(this.#counted, this.selected, points), points];
    for (const plot of this.plots) {
      const { drawn, data } = this.paneAt(plot);
      if (!this.glide.frame) echoPoints(plot, drawn, data.points);
      if (this.screen.staging) showLocks(plot, drawn);
      for (const part of [plot, plot.closest('.pane')]) part?.classList.toggle('focused', plot === this.plot);
    }
    showSelection(this);
    refreshTip(this);
  }

  #settle() {
    const { whenSettled } = this;
    this.whenSettled = null;
    whenSettled?.();
    if (!this.#touched) return;
    this.#touched = false;
    const results = this.slot.querySelectorAll(announced);
    if (results.length) announce([...results].map((part) => part.textContent).join(' '));
  }
}
