// Who and what may change the exhibit: sticks, scripts and people.

import { logOut, session } from './door.js';
import { status } from './kiosk.js';
import { button, card, download, heading, input, submitted } from './kit/controls.js';
import { confirmed, inform } from './kit/dialog.js';
import { h, inputOf } from './kit/dom.js';
import { moment } from './kit/format.js';
import { address, get, post, send } from './kit/http.js';
import { attempt, notify } from './kit/notices.js';
import { polling } from './kit/poll.js';
import { loadMachine, machineCards } from './machine.js';

/** @typedef {{ id: string, name: string, time: number }} Token */

/** @type {Token[]} */
let tokens = [];

async function load() {
  await loadMachine();
  ({ tokens } = await /** @type {Promise<{ tokens: Token[] }>} */ (get('tokens')));
}

async function addToken() {
  const valueOf = await confirmed('A new token', 'Make it',
    input('name', 'What is it for?', { maxlength: 60, autocomplete: 'off' }, 'The history shows this name.'));
  /** @type {{ token: string } | undefined} */
  const made = valueOf && await attempt(() => post('tokens', { name: valueOf('name') }));
  if (!made) return;
  await attempt(load);
  await inform('Copy it now', input('token', 'Token', {
    readonly: true,
    value: made.token,
    onfocus: (/** @type {Event} */ event) => inputOf(event).select(),
  }, 'It is not shown again. Whoever has it can do all that this page can.'));
}

/** @param {Token} token */
async function revoke({ id, name }) {
  if (!await confirmed('Revoke this token?', 'Revoke it', h('p', {}, `Scripts that use “${name}” will be refused.`))) return;
  await attempt(() => send('DELETE', address(`tokens/${encodeURIComponent(id)}`)).then(load));
}

async function replaceKey() {
  if (await confirmed('Replace the key?', 'Replace it', h('p', {}, 'Sticks with the old key file will do nothing.'))
    && await attempt(() => post('stick-key'))) notify('good', 'There is a new key. Download it for your sticks.');
}

const changePassword = submitted((valueOf, form) => attempt(async () => {
  await post('password', { old: valueOf('old'), password: valueOf('password') });
  form.reset();
  notify('good', 'The password has been changed.');
}));

export function settingsView() {
  return h('main.sheet.narrow.stack', { key: 'settings', oncreate: polling(10, load) },
    heading('Settings', `${status?.name} runs vitrine ${status?.version}.`),
    machineCards(),
    card('USB stick', 'Put this kiosk’s key file on a stick, beside an exhibit’s zip or folder, and plug it in. '
      + 'The kiosk publishes the exhibit, and leaves its usage report on the stick. Keep the file as you would a key.',
    h('div.row', {}, download('Download the key file', address('stick-key')),
      button('Replace the key', replaceKey, { look: 'quiet' }))),
    card('Tokens', 'With a token, a script can publish exhibits and read the status, with no password.',
      tokens.length > 0 && h('ul.list', {}, tokens.map((token) => h('li', { key: token.id },
        h('div.grow', {}, h('p.clip', {}, h('strong', { dir: 'auto' }, token.name)), h('p.hint', {}, moment(token.time))),
        button('Revoke', () => revoke(token), { look: 'quiet.danger', 'aria-label': `Revoke ${token.name}` })))),
      h('div.row', {}, button('Make a token', addToken, { icon: 'key' }))),
    card('Password', undefined, h('form.stack', { onsubmit: changePassword },
      h('div.columns', {},
        input('old', 'Present password', { type: 'password', autocomplete: 'current-password' }),
        input('password', 'New password', { type: 'password', autocomplete: 'new-password', minlength: session.min_password })),
      h('div.row.spread', {}, h('button.button', {}, 'Change the password'),
        button('Log out', logOut, { icon: 'leave', look: 'quiet' })))));
}
