// The first visit, with the code that the kiosk shows, and the login.

import { button, input, message, submitted } from './kit/controls.js';
import { focusOn, h, redraw } from './kit/dom.js';
import { sentence } from './kit/format.js';
import { get, link, post, Refusal } from './kit/http.js';
import { attempt } from './kit/notices.js';
import { pause } from './kit/poll.js';

/** @type {{ logged_in: boolean, claimed?: boolean, name?: string, min_password?: number, image?: boolean }} */
export let session = { logged_in: false };
let hasForgotten = false;
let isBusy = false;
let isRevealed = false;
let refusal = '';

// The kiosk's QR code brings the code along. It should not stay in the browser's history.
const broughtCode = new URLSearchParams(location.hash.slice(1)).get('code');
if (broughtCode) history.replaceState(null, '', location.pathname);

link.onLoggedOut = () => { session.logged_in = false; };

/** Finds out whether this browser is logged in. */
export async function enter() {
  try {
    session = await get('login');
    redraw();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await pause(2);
    await enter();
  }
}

export async function logOut() {
  if (await attempt(() => post('logout'))) location.replace(location.pathname);
}

/**
 * @param {string} route
 * @param {object} body
 */
async function knock(route, body) {
  if (isBusy) return false;
  [isBusy, refusal] = [true, ''];
  try {
    await post(route, body);
    await enter();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = sentence(error.message);
    return false;
  } finally {
    isBusy = false;
  }
}

/** @type {(autocomplete: string, label: string, hint?: string) => import('./kit/dom.js').View} */
const password = (autocomplete, label, hint) => [
  input('password', label, {
    type: isRevealed ? 'text' : 'password',
    autocomplete,
    autocapitalize: 'none',
    minlength: hint && session.min_password,
  }, hint),
  h('label.row.hint', {}, h('input.tick', {
    type: 'checkbox', checked: isRevealed, onchange: () => { isRevealed = !isRevealed; },
  }), 'Show the password'),
];

function setup() {
  return {
    title: 'Welcome',
    hint: 'To prove that this kiosk is yours, enter the code on its screen. On a laptop, it is in the terminal.',
    fields: [
      input('code', 'Code', {
        autocomplete: 'one-time-code',
        autocapitalize: 'characters',
        spellcheck: 'false',
        oncreate: (/** @type {HTMLInputElement} */ element) => { element.value = broughtCode ?? ''; },
      }),
      h('div.stack.tight', {}, password('new-password', 'New password',
        `At least ${session.min_password} characters. All who look after this kiosk share it.`)),
    ],
    verb: 'Set the password',
    send: submitted((valueOf) => knock('claim', { code: valueOf('code'), password: valueOf('password') })),
    other: undefined,
  };
}

function login() {
  const remedy = session.image
    ? 'Put the kiosk’s card in a computer, and make an empty file named reset-password on it.'
    : 'Ask a technician to run “vitrine serve” with --reset-password.';
  return {
    title: 'Log in',
    hint: session.name ? `To look after the exhibit on ${session.name}.` : 'To look after the exhibit.',
    fields: h('div.stack.tight', {}, password('current-password', 'Password')),
    verb: 'Log in',
    send: submitted((valueOf) => knock('login', { password: valueOf('password') })),
    other: hasForgotten
      ? message('info', `${remedy} The screen then shows a new code.`)
      : button('I have forgotten it', () => { hasForgotten = true; }, { look: 'quiet' }),
  };
}

export function door() {
  if (session.claimed === undefined) return undefined;
  const isSetup = !session.claimed;
  const { title, hint, fields, verb, send, other } = isSetup ? setup() : login();
  document.title = `${title} · vitrine`;
  return h('main.door', {}, h('form.card.stack', {
    key: title,
    onsubmit: send,
    oncreate: () => focusOn(isSetup && !broughtCode ? 'code' : 'password'),
  },
  h('img', { src: 'page/icon.svg', alt: '' }),
  h('div.stack.tight', {}, h('h1', {}, title), h('p.soft', {}, hint)),
  fields,
  refusal && h('div', { role: 'alert' }, message('error', refusal)),
  h('div.stack.tight', {}, h('button.button.primary', { 'aria-disabled': isBusy }, verb), other)));
}
