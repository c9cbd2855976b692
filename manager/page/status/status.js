// Whether the kiosk works: what it shows, what is amiss, and its reports.

import { plainly } from '../draft/outline.js';
import { refreshStatus, status } from '../kiosk.js';
import { button, card, download, figure, heading, message } from '../kit/controls.js';
import { inform } from '../kit/dialog.js';
import { h } from '../kit/dom.js';
import { bytes } from '../kit/format.js';
import { address, get, post } from '../kit/http.js';
import { icon } from '../kit/icons.js';
import { attempt } from '../kit/notices.js';
import { polling } from '../kit/poll.js';
import { usage } from './usage.js';

/**
 * @import { KioskStatus, Status } from '../kiosk.js'
 * @import { Tone } from '../kit/controls.js'
 */

/** @type {Record<KioskStatus['state'], [Tone, string]>} */
const STATES = {
  loading: ['info', 'Loading'],
  showing: ['good', 'Showing the exhibit'],
  touring: ['good', 'Playing the tour'],
  asleep: ['info', 'Asleep'],
  'no-display': ['error', 'No screen'],
  error: ['error', 'Nothing to show'],
};

let shot = { src: '', frames: -1 };
let isTesting = false;

/** A screenshot holds up the kiosk, so one is taken only if it has drawn since the last. */
async function lookAtScreen() {
  const { kiosk, revision } = status ?? {};
  if (!kiosk || kiosk.frames === shot.frames || ['asleep', 'no-display'].includes(kiosk.state)) return;
  const picture = new Image();
  picture.src = address('screenshot', { frame: `${revision}-${kiosk.frames}` });
  await picture.decode().then(() => { shot = { src: picture.src, frames: kiosk.frames }; }, () => {});
}

/** @param {'sleep' | 'wake'} route */
const power = (route) => attempt(() => post(route).then(refreshStatus));

/** @param {KioskStatus | null} kiosk */
function screen(kiosk) {
  const [tone, words] = kiosk ? STATES[kiosk.state] : ['info', 'No kiosk'];
  const isAsleep = kiosk?.state === 'asleep';
  const isLit = kiosk && !isAsleep && kiosk.state !== 'no-display';
  return h('section.card.stack', { oncreate: polling(2, lookAtScreen) },
    h('div.row.spread', {}, h('h2', {}, 'On the screen now'), h(`span.badge.${tone}`, { role: 'status' }, words)),
    h('div.screen', {}, isLit
      ? shot.src && h('img', { src: shot.src, alt: 'What the kiosk’s screen shows' })
      : h('p', {}, icon(isAsleep ? 'moon' : 'exhibit'), kiosk ? 'The screen is off.' : 'No kiosk is running here.')),
    kiosk && h('div.row.spread', {},
      h('p.hint', {}, kiosk.display.width > 0 && `${kiosk.display.width} × ${kiosk.display.height} pixels`),
      button(isAsleep ? 'Wake the screen' : 'Put it to sleep', () => power(isAsleep ? 'wake' : 'sleep'),
        { icon: isAsleep ? 'sun' : 'moon' })));
}

/** @param {Status} status */
function health({ kiosk, warnings, temperature, disk }) {
  const errors = [kiosk?.error, kiosk?.display.problem].flatMap((text) => text || []);
  const doubts = [...new Set([...warnings, ...kiosk?.warnings ?? []])];
  if (kiosk?.last_good) doubts.unshift('The last exhibit that worked is standing in.');
  return card('Health', undefined,
    h('div.stack.tight', {},
      errors.map((text) => message('error', plainly(text))),
      doubts.map((text) => message('warning', plainly(text))),
      !errors.length && !doubts.length && message('good', 'No errors or warnings.')),
    h('dl.figures', {},
      figure('Temperature', temperature === null ? 'No sensor' : `${Math.round(temperature)} °C`),
      figure(`Free, of ${bytes(disk.total)}`, bytes(disk.free))));
}

async function selftest() {
  isTesting = true;
  /** @type {string | undefined} */
  const report = await attempt(() => get('selftest'));
  isTesting = false;
  if (report === undefined) return;
  const href = URL.createObjectURL(new Blob([report], { type: 'text/plain' }));
  await inform('The self-test’s report', h('pre', { tabindex: 0, role: 'group', 'aria-label': 'Report' }, report),
    h('div.row', {}, download('Download the report', href, 'vitrine-selftest.txt')));
  URL.revokeObjectURL(href);
}

export function statusView() {
  return status && h('main.sheet.stack', { key: 'status' },
    heading('Status'),
    h('div.panes', {}, screen(status.kiosk), h('div.stack', {}, health(status),
      card('For a technician', 'The self-test finds out whether the graphics draw rightly.', h('div.row', {},
        download('Download the log', address('log')),
        button(isTesting ? 'Testing…' : 'Run the self-test', selftest, { icon: 'status', isOff: isTesting }))))),
    status.kiosk && usage());
}
