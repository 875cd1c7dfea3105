// The dialog that lists a teacher's rooms.
/** @import {Key} from './keys.js' */
import { allKeys, changeKey, forgetKey } from './keys.js';
import { Connection } from './connection.js';
import { byId, complain, dialog, download } from '../page/page.js';
import { counted } from '../core/summary.js';
import { parse } from '../page/patch.js';
import { postForFile, postForText } from '../page/server.js';

/**
 * @param {{code: string, key: string}} room
 * @param {string} [title]
 */
export async function downloadResults(room, title = '') {
  download(await new Connection(room, false).post('results', {}, postForFile), `${title} class ${room.code}`, 'csv');
}

/** @param {string} time */
export const dateOf = (time) => new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });

/**
 * @param {Key} key
 * @param {boolean} absent Whether the server says that it has no such room.
 */
function describe({ code, summary }, absent) {
  const spoken = `${code.slice(0, 3)}-${code.slice(3)}`;
  if (!summary) return absent ? `${spoken} · not on this server` : spoken;
  const { started, students, answers, ended, expires } = summary;
  const gone = Date.parse(expires) < Date.now() ? `expired ${dateOf(expires)}` : 'not on this server now';
  const state = absent ? gone : `${ended ? 'ended' : 'running'} · kept until ${dateOf(expires)}`;
  return [spoken, dateOf(started), counted(students, 'student'), counted(answers, 'answer'), state].join(' · ');
}

/**
 * @param {Key} key
 * @param {(key: Key) => Promise<unknown>} open
 */
function row(key, open) {
  const template = /** @type {HTMLTemplateElement} */ (byId('class-row'));
  const item = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  const connection = new Connection(key, false);
  const drop = async () => {
    await forgetKey(key.code);
    item.remove();
  };
  /** @type {Record<string, () => Promise<unknown>>} */
  const actions = {
    open: () => open(key).then(() => dialog('classes').close()),
    results: () => downloadResults(key, key.summary?.title),
    delete: async () => confirm('Delete this class and its results from the server? This cannot be undone.') &&
      connection.post('delete').then(drop),
    forget: async () => confirm('Forget the key to this class? Without it, its results cannot be opened.') && drop(),
  };
  const show = (/** @type {boolean} */ absent) => {
    item.querySelector('b')?.replaceChildren(key.summary?.title || 'Untitled');
    item.querySelector('small')?.replaceChildren(describe(key, absent));
    for (const button of item.querySelectorAll('button')) {
      button.hidden = (button.name === 'forget') !== absent;
      button.onclick = () => actions[button.name]().catch(complain);
    }
  };
  show(false);
  connection.post('summary').then(async (summary) => {
    key = { ...key, summary };
    show(false);
    await changeKey(key.code, () => ({ summary }));
  }).catch((error) => (error.code === 'no_class' ? show(true) : complain(error)));
  return item;
}

/** @param {(key: Key) => Promise<unknown>} open */
export async function showList(open) {
  const markup = document.getElementById('classes') ? '' : await postForText('ui/class/list', {});
  if (!document.getElementById('classes')) document.body.append(parse(markup));
  const keys = (await allKeys()).sort((a, b) => (b.summary?.started ?? '').localeCompare(a.summary?.started ?? ''));
  byId('class-list').replaceChildren(...keys.map((key) => row(key, open)));
  dialog('classes').showModal();
}
