// Both scenes in PixiJS: with sprites, and with the `ParticleContainer` that its guide advises for many of them.

import { BufferImageSource, Container, Particle, ParticleContainer, Rectangle, Sprite, Texture, WebGLRenderer } from "./pixi.min.mjs";
import * as scene from "./scene.js";
import { CELL, HEIGHT, WIDTH } from "./scene.js";

// sprigg breaks ties between texels by drawing this far up and left, which shows in turned sprites.
const NUDGE = 1 / 64;

// The textures of one atlas.
function cells(count, texel, width = CELL, height = CELL) {
  const columns = 64;
  const size = { width: columns * width, height: Math.ceil(count / columns) * height };
  const resource = new Uint8Array(size.width * size.height * 4);
  const corner = (cell) => [(cell % columns) * width, Math.floor(cell / columns) * height];
  for (let cell = 0; cell < count; cell++) {
    for (let at = 0; at < width * height; at++) {
      const [[left, top], x, y] = [corner(cell), at % width, Math.floor(at / width)];
      resource.set(texel(cell, x, y), ((top + y) * size.width + left + x) * 4);
    }
  }
  // Premultiplying would round each texel once more than sprigg does.
  const source = new BufferImageSource({ resource, ...size, format: "rgba8unorm", scaleMode: "nearest", alphaMode: "no-premultiply-alpha" });
  return Array.from({ length: count }, (_, cell) => new Texture({ source, frame: new Rectangle(...corner(cell), width, height) }));
}

function particles(stage, all, dynamicProperties = { position: false }) {
  const container = stage.addChild(new ParticleContainer({ dynamicProperties }));
  all.forEach((options) => container.addParticle(new Particle(options)));
  return container;
}

function discs(stage, count, areParticles) {
  const [movers, textures] = [scene.discs(count), cells(scene.CLIPS * scene.STEPS, scene.discTexel)];
  const all = areParticles
    ? particles(stage, movers.map(() => textures[0]), { position: true, uvs: true }).particleChildren
    : movers.map(() => stage.addChild(new Sprite(textures[0])));
  return (tick) => {
    for (let index = 0; index < count; index++) {
      const mover = movers[index], shown = all[index];
      mover.step();
      shown.x = mover.x;
      shown.y = mover.y;
      shown.texture = textures[mover.cell(tick)];
    }
  };
}

// Its tiles and glyphs are particles that never change, so they take almost no script.
function crowd(stage, count, areParticles) {
  const tiles = cells(scene.TILES, scene.tileTexel);
  const placed = Array.from({ length: scene.LAYERS * scene.MAP_SIDE ** 2 }, (_, at) => {
    const [column, row, layer] = [0, 1, 2].map((digit) => Math.floor(at / scene.MAP_SIDE ** digit) % scene.MAP_SIDE);
    return { texture: tiles[scene.tile(layer, column, row)], x: column * CELL, y: row * CELL };
  });
  const map = particles(stage, placed.filter((tile) => tile.texture));

  const [movers, textures] = [scene.figures(count), cells(scene.SHEETS * scene.STEPS, scene.figureTexel)];
  const options = movers.map(({ tint }) => ({ texture: textures[0], tint }));
  const layer = areParticles
    ? particles(stage, options.map((own) => ({ ...own, anchorX: 0.5, anchorY: 0.5 })), { position: true, rotation: true, uvs: true, color: true })
    : stage.addChild(new Container({ sortableChildren: true, children: options.map((own) => new Sprite({ ...own, anchor: 0.5 })) }));
  const [all, keys] = [[...(layer.particleChildren ?? layer.children)], new Uint32Array(count)];

  const font = cells(128, scene.glyphTexel, scene.GLYPH_WIDTH, scene.GLYPH_HEIGHT);
  particles(stage, scene.glyphs().map(({ character, x, y }) => ({ texture: font[character], x, y })));

  return (tick) => {
    map.position.set(...scene.scroll(tick).map((edge) => -edge));
    for (let index = 0; index < count; index++) {
      const mover = movers[index], shown = all[index];
      mover.step();
      shown.x = mover.x - NUDGE;
      shown.y = mover.y - NUDGE;
      shown.rotation = mover.angle;
      shown.texture = textures[mover.cell(tick)];
      // Every y is in eighths, and plain integers are the quickest thing to sort.
      const key = ((mover.y * 8) << 18) | index;
      if (areParticles) keys[index] = key;
      else shown.zIndex = key;
    }
    if (areParticles) {
      keys.sort();
      for (let index = 0; index < count; index++) layer.particleChildren[index] = all[keys[index] & 0x3ffff];
    }
  };
}

export async function open(mode, count) {
  const [renderer, stage] = [new WebGLRenderer(), new Container()];
  await renderer.init({ width: WIDTH, height: HEIGHT, background: 0, antialias: false });
  const update = (mode.startsWith("crowd") ? crowd : discs)(stage, count, mode.endsWith("particles"));
  let tick = 0;
  return {
    frame() {
      update(++tick);
      renderer.render(stage);
    },
    pixels() {
      const { gl } = renderer, rgba = new Uint8Array(WIDTH * HEIGHT * 4);
      for (let row = 0; row < HEIGHT; row++) gl.readPixels(0, HEIGHT - 1 - row, WIDTH, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba, row * WIDTH * 4);
      return rgba;
    },
  };
}
