// Times one viewer in headless Chromium, and prints the fields that `vitrine bench` also has.
// The argument is JSON: peer, file, eyes, target, up, fov, size, scale and png, in the file's axes.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import puppeteer from 'puppeteer-core';

const HERE = path.dirname(fileURLToPath(import.meta.url));
const IMPORTS = {
  page: '/page.js',
  playcanvas: '/node_modules/playcanvas/build/playcanvas.min.mjs',
  spark: '/node_modules/@sparkjsdev/spark/dist/spark.module.min.js',
  three: '/node_modules/three/build/three.module.js',
  'three/core': '/node_modules/three/build/three.core.js',
  'three/addons/postprocessing/Pass.js': '/node_modules/three/examples/jsm/postprocessing/Pass.js',
};

// Serves the page, its scripts and the capture on loopback, and nothing else.
async function serve(job) {
  const [width, height] = job.size.map((side) => Math.round(side * job.scale));
  const html = `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
    <body style="margin:0;background:#000;overflow:hidden">
    <canvas width="${width}" height="${height}" style="display:block;width:100vw;height:100vh"></canvas>`;
  const files = new Map(Object.values(IMPORTS).map((url) => [url, path.join(HERE, url)]));
  files.set(job.url, job.file);
  const server = http.createServer(({ url }, response) => {
    if (url === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end(html);
    if (!files.has(url)) return response.writeHead(404).end();
    response.writeHead(200, {
      'content-length': fs.statSync(files.get(url)).size,
      'content-type': url === job.url ? 'application/octet-stream' : 'text/javascript',
    });
    fs.createReadStream(files.get(url)).pipe(response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return server.unref();
}

function readOfProcess(pid, name) {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return ''; // It has ended.
  }
}

// CPU seconds and proportional set size of a process and all its descendants.
function usage(root) {
  const all = fs.readdirSync('/proc').map(Number).filter(Boolean).map((pid) => {
    const stat = readOfProcess(pid, 'stat');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ').map(Number);
    return { pid, parent: fields[1], ticks: fields[11] + fields[12] + fields[13] + fields[14] };
  });
  const tree = all.filter(({ pid }) => pid === root), total = { seconds: 0, mib: 0 };
  for (const { pid, ticks } of tree) {
    tree.push(...all.filter(({ parent }) => parent === pid));
    total.seconds += ticks / 100;
    total.mib += (/^Pss:\s+(\d+)/m.exec(readOfProcess(pid, 'smaps_rollup'))?.[1] ?? 0) / 1024;
  }
  return total;
}

const job = JSON.parse(process.argv[2]);
job.url = `/capture/${encodeURIComponent(path.basename(job.file))}`;
const server = await serve(job);
const launched = performance.now();
const browser = await puppeteer.launch({
  executablePath: job.chromium,
  pipe: true,
  protocolTimeout: 0,
  defaultViewport: { width: job.size[0], height: job.size[1] },
  env: { EGL_PLATFORM: 'surfaceless', ...process.env },
  // ANGLE on EGL, so that it draws with the same driver as vitrine. It reaches no network.
  args: ['--use-gl=angle', '--use-angle=gles-egl', '--enable-gpu', '--ignore-gpu-blocklist',
    '--disable-background-networking', '--disable-component-update', '--disable-sync',
    '--no-first-run', '--disable-quic', '--no-proxy-server',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ...(process.getuid() === 0 ? ['--no-sandbox'] : [])],
});
try {
  const [page] = await browser.pages();
  page.on('pageerror', (error) => console.error(`${job.peer}: ${error.message}`));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const viewer = await page.evaluateHandle(async (job) => (await import('page')).open(job), job);
  const firstFrame = performance.now() - launched;
  const settle = (eye) => viewer.evaluate((viewer, eye) => viewer.settledPicture(eye), eye);

  await settle(job.eyes[0]);
  const before = usage(browser.process().pid);
  const times = (await viewer.evaluate((viewer) => viewer.timeOrbit())).sort((a, b) => a - b);
  const after = usage(browser.process().pid);
  fs.writeFileSync(job.png, Buffer.from((await settle(job.eyes.at(-1))).split(',')[1], 'base64'));
  console.log(JSON.stringify({
    median_ms: (times[(times.length - 1) >> 1] + times[times.length >> 1]) / 2,
    cpu_s_per_frame: (after.seconds - before.seconds) / times.length,
    first_frame_ms: firstFrame,
    pss_mib: after.mib,
  }));
} finally {
  await browser.close();
}
