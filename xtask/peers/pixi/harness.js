// Times the script of one scene, in sprigg's web build or in PixiJS, and posts the result to `cargo xtask bench`.

import { HEIGHT, WARM_UP, WIDTH } from "./scene.js";

// Untimed frames, in which the browser compiles what is hot.
const SETTLING = 300;

const post = (path, body) => fetch(path, { method: "POST", body });
const nextTask = () => new Promise((resume) => setTimeout(resume));

async function open(library, mode, count) {
  if (library === "pixi") return (await import("./peer.js")).open(mode, count);
  const sprigg = await import("./bench_scene.js");
  await sprigg.default();
  return new sprigg.Scene(mode, count);
}

async function run() {
  const wanted = new URLSearchParams(location.search);
  const [name, count] = [wanted.get("name"), Number(wanted.get("sprites"))];
  const scene = await open(...name.split("/"), count);
  if (wanted.has("picture")) {
    for (let frame = 0; frame < WARM_UP; frame++) scene.frame();
    await post("picture", new Blob([`P6 ${WIDTH} ${HEIGHT} 255\n`, scene.pixels().filter((_, at) => at % 4 < 3)]));
    return `${name} browser`;
  }

  // As on a null driver, all is uploaded and nothing is drawn.
  const calls = WebGL2RenderingContext.prototype;
  let gl;
  for (const call of ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"]) {
    calls[call] = function () { gl = this; };
  }
  const millis = [];
  for (let frame = -SETTLING; frame < Number(wanted.get("frames")); frame++) {
    const start = performance.now();
    scene.frame();
    if (frame >= 0) millis.push(performance.now() - start);
    // This waits until the uploads have been taken, so that none holds up the next frame.
    gl.getError();
    await nextTask();
  }
  millis.sort((a, b) => a - b);
  return `${name} browser n=${count} ms=${millis[millis.length >> 1]}`;
}

post("report", await run().catch((error) => `${error.stack ?? error}`));
