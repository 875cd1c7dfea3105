// The ways into a class: starting one, joining one, a teacher's private link, and coming back.
/** @import {Pass} from './pass.js' */
/** @import {Session} from './session.js' */
import { openCopy, openId, openStored, save } from '../keeping/autosave.js';
import { commit, notebook, subscribe } from '../core/document.js';
import { Line, newKey, stamp } from './line.js';
import { byId, root, toast } from '../page/page.js';
import { keep, recall } from './pass.js';
import { postForJSON } from '../page/server.js';
import { learnLessonStarts } from '../keeping/starts.js';
import { Student } from './student.js';
import { Teacher, bothCopies, takeStarts } from './teacher.js';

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
  session.edited();
});

/**
 * Enters one class at a time, however often a button is pressed.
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
  await enter(async () => {
    await learnLessonStarts();
    const key = newKey();
    const sending = { headers: { 'X-Class-Key': key } };
    const opening = await postForJSON(`ui/class?${rootQuery}`, { stamp: stamp(), ...bothCopies() }, sending);
    commit(notebook, { quiet: true }); // stores a lesson or the example, so that a reload finds the class
    await save();
    const teacher = new Teacher({ role: 'teacher', code: opening.code, key, revision: opening.revision }, opening);
    teacher.toggleLobby();
    return teacher;
  });
}

/** @param {string} link The code and the teacher's key. */
export const takeOver = (link) => enter(async () => {
  const [code, key = ''] = link.split('.');
  const opening = await new Line({ code, key }).post(`open?${rootQuery}`).catch((error) => {
    throw new Error(`That private link opens no class. ${error.cause === 404 ? 'Copy it again.' : error.message}`);
  });
  await openCopy(opening.notebook, true);
  takeStarts(opening.handout);
  const teacher = new Teacher({ role: 'teacher', code: opening.code, key, revision: opening.revision }, opening);
  teacher.goTo(opening.slide?.[0]);
  return teacher;
});

export async function resume() {
  const id = openId();
  if (session && !session.closed && session.notebookId === id) return;
  await enter(async () => {
    /** @type {Pass} */
    const pass = recall(`class.${id}`);
    const route = pass.role === 'teacher' ? `open?${rootQuery}` : 'join';
    const opening = await new Line(pass).post(route).catch((error) => {
      if (error.cause !== 404) throw error;
      keep(`class.${id}`, null);
      toast('This notebook’s class is no longer on the server.');
    });
    if (!opening || openId() !== id) return undefined;
    return pass.role === 'teacher' ? new Teacher(pass, opening) : new Student(pass, opening);
  });
}

/**
 * One browser has one seat in a class, however often it joins.
 * @param {string} typed
 */
const join = (typed) => enter(async () => {
  const code = typed.replace(/[\s\p{Pd}]/gu, '').toUpperCase();
  if (!/^\w{6}$/.test(code)) throw new Error('A code has six letters and digits.');
  const seat = recall(`seat.${code}`) ?? { key: newKey() };
  keep(`seat.${code}`, seat);
  const opening = await new Line({ code, key: seat.key }).post('join').catch((error) => {
    if (!seat.notebook) keep(`seat.${code}`, null);
    throw error;
  });
  const returning = seat.notebook && (await openStored(seat.notebook).catch(() => false));
  if (!returning) await openCopy({ ...notebook, title: '' }, true);
  byId('join').remove();
  /** @type {Pass} */
  const pass = recall(`class.${openId()}`) ?? { role: 'student', code, key: seat.key, seen: returning ? seat.seen : [] };
  keep(`seat.${code}`, { key: seat.key, notebook: openId() });
  return new Student(pass, opening);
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
