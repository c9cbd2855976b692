// Runs in the browser. Each viewer is set up as its own examples do, with no tone mapping.

const NEAR = 0.01, FAR = 1000;

async function playcanvas(canvas, job) {
  const pc = await import('playcanvas');
  const app = new pc.Application(canvas, { graphicsDeviceOptions: { antialias: false, alpha: false } });
  app.requestAnimationFrame = () => {}; // draw() drives the engine's loop
  const camera = new pc.Entity();
  camera.addComponent('camera', {
    fov: job.fov, nearClip: NEAR, farClip: FAR,
    clearColor: new pc.Color(0, 0, 0, 1), toneMapping: pc.TONEMAP_NONE,
  });
  app.root.addChild(camera);
  const asset = new pc.Asset('capture', 'gsplat', { url: job.url });
  await new Promise((resolve, reject) => {
    asset.on('load', resolve);
    asset.on('error', (message) => reject(new Error(message)));
    app.assets.add(asset);
    app.assets.load(asset);
  });
  const capture = new pc.Entity();
  capture.addComponent('gsplat', { asset });
  app.root.addChild(capture);
  let ready = false;
  app.systems.gsplat.on('frame:ready', (_camera, _layer, isReady) => { ready = isReady; });
  app.start();
  return {
    gl: app.graphicsDevice.gl,
    isVisible: () => ready,
    draw(eye) {
      camera.setPosition(...eye);
      camera.lookAt(...job.target, ...job.up);
      app.tick(performance.now());
    },
  };
}

async function spark(canvas, job) {
  const [three, { SparkRenderer, SplatMesh }] = await Promise.all([import('three'), import('spark')]);
  const renderer = new three.WebGLRenderer({ canvas, antialias: false });
  renderer.toneMapping = three.NoToneMapping;
  renderer.setClearColor(0x000000, 1);
  const camera = new three.PerspectiveCamera(job.fov, canvas.width / canvas.height, NEAR, FAR);
  camera.up.set(...job.up);
  const splats = new SparkRenderer({ renderer });
  const capture = new SplatMesh({ url: job.url });
  await capture.initialized;
  const scene = new three.Scene().add(splats, capture);
  return {
    gl: renderer.getContext(),
    isVisible: () => splats.geometry.instanceCount > 0,
    draw(eye) {
      camera.position.set(...eye);
      camera.lookAt(...job.target);
      renderer.render(scene, camera);
    },
  };
}

// WebGL's finish() does not wait for the GPU, but reading a pixel does.
function finish(gl) {
  const framebuffer = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
  const packBuffer = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, packBuffer);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  if (gl.isContextLost()) throw new Error('the WebGL context was lost');
}

export async function open(job) {
  const canvas = document.querySelector('canvas');
  const viewer = await { playcanvas, spark }[job.peer](canvas, job);

  async function timeFrame(eye) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    viewer.draw(eye);
    finish(viewer.gl);
    return performance.now() - start;
  }

  const deadline = performance.now() + 120e3;
  do {
    if (performance.now() > deadline) throw new Error('nothing was drawn in two minutes');
    await timeFrame(job.eyes[0]);
  } while (!viewer.isVisible());

  return {
    // Both sort in a worker, so a view is done only when two frames of it are the same.
    async settledPicture(eye) {
      for (let tries = 0, previous; tries < 20; tries++) {
        await timeFrame(eye);
        const picture = canvas.toDataURL('image/png');
        if (picture === previous) return picture;
        previous = picture;
        await new Promise((resolve) => setTimeout(resolve, 300));
      }
      throw new Error('the picture did not settle');
    },
    async timeOrbit() {
      const times = [];
      for (const eye of job.eyes.slice(1)) times.push(await timeFrame(eye));
      return times;
    },
  };
}
