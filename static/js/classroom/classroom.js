// The ways into a room: starting one, joining one, a teacher's private link, and coming back.
/** @import {Key} from './keys.js' */
/** @import {Membership} from './student.js' */
/** @import {Session} from './session.js' */
import { openCopy, openId, openStored, save } from '../keeping/autosave.js';
import { agreesToShare } from '../notebook/disclosures.js';
import { commit, notebook, subscribe } from '../core/document.js';
import { detach, keyFor } from './keys.js';
import { Connection, isGone, newKey, stamp } from './connection.js';
import { showList } from './list.js';
import { byId, root, toast } from '../page/page.js';
import { keep, recall } from '../keeping/local.js';
import { postForJSON } from '../page/server.js';
import { beginAfresh } from '../cell/steps.js';
import { Student, forgetSeat } from './student.js';
import { bothCopies } from './publisher.js';
import { Teacher } from './teacher.js';

export { bringUpToDate } from './upgrade.js';

const rootQuery = new URLSearchParams({ root: root.href });

/** @type {Session | null} */
let session = null;
let entering = false;

subscribe((edited) => {
  if (!session || session.closed) return;
  if (session.notebookId !== openId()) {
    if (!edited) return session.close(); // another notebook has been opened
    session.notebookId = openId(); // this one has become a copy
    session.remember();
  }
  session.edited(edited);
});

/**
 * Enters one room at a time, however often a button is pressed.
 * @param {() => Promise<Session | undefined>} open
 */
async function enter(open) {
  if (entering) return;
  entering = true;
  try {
    session?.close();
    session = (await open()) ?? null;
  } finally {
    entering = false;
  }
}

export async function start() {
  if (session instanceof Teacher && !session.closed && !session.ended) return session.toggleLobby();
  if (!(await agreesToShare(notebook))) return;
  await enter(async () => {
    await beginAfresh();
    const key = newKey();
    const sending = { headers: { 'X-Class-Key': key } };
    const opening = await postForJSON(`ui/class?${rootQuery}`, { stamp: stamp(), ...bothCopies() }, sending);
    commit(notebook, { quiet: true }); // stores a lesson or the example, so that a reload finds the room
    await save();
    const teacher = new Teacher({ code: opening.code, key }, opening, true);
    teacher.toggleLobby();
    return teacher;
  });
}

/**
 * Opens a room in a copy of its own notebook.
 * @param {{code: string, key: string}} membership
 */
async function openAsCopy({ code, key }) {
  const opening = await new Connection({ code, key }).post(`open?${rootQuery}`);
  await openCopy(opening.notebook, true);
  const teacher = new Teacher({ code: opening.code, key }, opening, true);
  teacher.lead.goTo(opening.slide?.[0]);
  return teacher;
}

/** @param {string} link The code and the teacher's key. */
export const takeOver = (link) => enter(() => {
  const [code, key = ''] = link.split('.');
  return openAsCopy({ code, key }).catch((error) => {
    throw new Error(`That private link opens no class. ${isGone(error) ? 'Copy it again.' : error.message}`);
  });
});

export const listRooms = () => showList((key) => enter(async () => {
  for (const id of key.notebooks) if (await openStored(id)) return comeBack();
  return openAsCopy(key);
}));

/** Enters the open notebook's room. If the server lacks it, it is asked for at each visit until it expires. */
async function comeBack() {
  const id = openId();
  /** @type {[Key | undefined, Membership]} */
  const [key, membership] = [await keyFor(id), recall(`class.${id}`)];
  if (!key && !membership) return undefined;
  const route = key ? `open?${rootQuery}` : 'join';
  const opening = await new Connection(key ?? membership).post(route).catch(async (error) => {
    if (!isGone(error)) throw error;
    const expired = !(Date.parse((key ? key.summary?.expires : membership.expires) ?? '') > Date.now());
    if (error.code === 'seat_removed') forgetSeat(membership.code, id);
    else if (expired && key) await detach(key.code, id);
    else if (expired) keep(`class.${id}`, null);
    toast(error.code === 'no_class' ? 'This notebook’s class is not on the server.' : error.message);
  });
  if (!opening || openId() !== id) return undefined;
  return key ? new Teacher(key, opening, false) : new Student(membership, opening);
}

export async function resume() {
  if (!session || session.closed || session.notebookId !== openId()) await enter(comeBack);
}

/**
 * One browser has one seat in a room, however often it joins.
 * @param {string} typed
 */
const join = (typed) => enter(async () => {
  const code = typed.replace(/[\s\p{Pd}]/gu, '').toUpperCase();
  if (!/^\w{6}$/.test(code)) throw new Error('A code has six letters and digits.');
  const seat = recall(`seat.${code}`) ?? { key: newKey(), version: notebook.version };
  keep(`seat.${code}`, seat);
  const opening = await new Connection({ code, key: seat.key }).post('join').catch((error) => {
    if (!seat.notebook || error.code === 'seat_removed') forgetSeat(code, seat.notebook);
    throw error;
  });
  const returning = seat.notebook && (await openStored(seat.notebook).catch(() => false));
  if (!returning) await openCopy({ ...notebook, title: '' }, true);
  byId('join').remove();
  /** @type {Membership} */
  const membership = recall(`class.${openId()}`) ?? { ...(returning && seat), code, key: seat.key };
  keep(`seat.${code}`, { key: seat.key, notebook: openId(), version: notebook.version });
  return new Student(membership, opening);
});

export function offerToJoin() {
  const form = /** @type {HTMLFormElement} */ (byId('join'));
  const [field, button] = /** @type {HTMLInputElement[]} */ ([...form.elements]);
  const [problem, label] = [byId('join-problem'), button.textContent];
  const attempt = async () => {
    [problem.textContent, button.textContent, button.disabled] = ['', 'Joining…', true];
    await join(field.value).catch((error) => {
      problem.textContent = error.message;
      field.select();
    });
    [button.textContent, button.disabled] = [label, false];
  };
  form.onsubmit = attempt;
  const inAddress = /\/join\/([^/]+)\/?$/.exec(location.pathname)?.[1];
  if (inAddress) field.value = decodeURIComponent(inAddress);
  if (inAddress || 'submitted' in form.dataset) attempt();
}
