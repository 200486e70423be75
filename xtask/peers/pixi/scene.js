// What is drawn. This repeats `crates/sprigg/examples/bench_scene/scene`.

export const [WIDTH, HEIGHT, WARM_UP, CELL, STEPS, TICKS_PER_STEP] = [1280, 720, 3, 16, 8, 4];
export const [ATLAS_SIDE, CLIPS, SHEETS, TILES, LAYERS, MAP_SIDE] = [256, 32, 200, 256, 3, 256];
export const [GLYPH_WIDTH, GLYPH_HEIGHT, GLYPH_ADVANCE] = [6, 8, 7];

const dice = (state) => (limit) => (state = (state * 16807) % 2147483647) % limit;
const wrap = (value, limit) => (value < 0 ? value + limit : value >= limit ? value - limit : value);

function mix(value) {
  value = Math.imul(value ^ (value >>> 15), 0x2c1b3c6d);
  value = Math.imul(value ^ (value >>> 12), 0x297a2d39);
  return (value ^ (value >>> 15)) >>> 0;
}

const colorOf = (number) => [0, 8, 16].map((shift) => (mix(number + 1) >>> shift) & 255);

export class Disc {
  constructor(below) {
    this.x = below((WIDTH - CELL) * 4) / 4 + 0.125;
    this.y = below((HEIGHT - CELL) * 4) / 4 + 0.125;
    this.across = below(16) / 4 - 2;
    this.down = (below(8) + 1) / 4;
  }

  step() {
    this.x = wrap(this.x + this.across, WIDTH - CELL);
    this.y = wrap(this.y + this.down, HEIGHT - CELL);
  }

  cell(tick) {
    return this.clip * STEPS + (((tick + this.phase) / TICKS_PER_STEP) | 0) % STEPS;
  }
}

class Figure extends Disc {
  constructor(below) {
    super(below);
    this.angle = below(6283) / 1000;
    this.spin = (below(200) - 99.5) / 1000;
    this.tint = [0, 0, 0].reduce((tint) => (tint << 8) | (128 + below(128)), 0);
  }

  step() {
    super.step();
    this.angle = wrap(this.angle + this.spin, 2 * Math.PI);
  }
}

function movers(Mover, seed, clips, count) {
  const below = dice(seed);
  return Array.from({ length: count }, () =>
    Object.assign(new Mover(below), { clip: below(clips), phase: below(STEPS * TICKS_PER_STEP) }));
}

export const discs = (count) => movers(Disc, 1, CLIPS, count);
export const figures = (count) => movers(Figure, 2, SHEETS, count);
export const scroll = (tick) => [(tick * 3) % 2048, tick % 2048];

export function tile(layer, column, row) {
  const [number, half] = [mix((layer * MAP_SIDE + row) * MAP_SIDE + column), TILES / 2];
  return (number >>> 8) % 3 ** layer === 0 ? (number % half) + Math.min(layer, 1) * half : undefined;
}

export function glyphs() {
  const below = dice(3);
  return Array.from({ length: 50 * 40 }, (_, at) => {
    const line = Math.floor(at / 40);
    return { character: 33 + below(94), x: 16 + (line % 2) * 960 + (at % 40) * GLYPH_ADVANCE, y: 16 + (line >> 1) * 28 };
  });
}

export function discTexel(cell, x, y) {
  const fromCenter = (x * 2 - 15) ** 2 + (y * 2 - 15) ** 2;
  return [cell * 37, cell * 91 + x * 8, y * 16, Math.min(Math.max(256 - fromCenter, 0) * 2, 255)];
}

export function figureTexel(cell, x, y) {
  const [step, [red, green, blue]] = [cell % STEPS, colorOf(Math.floor(cell / STEPS))];
  const halfWidth = Math.floor(((y + 2) * (STEPS + step)) / (2 * STEPS));
  const isInside = y >= 1 && y < CELL - 1 && Math.abs(x * 2 - (CELL - 1)) <= Math.min(halfWidth, CELL - 3);
  return isInside ? [red, (green >> 1) + y * 8, (blue >> 1) + step * 16, 255] : [0, 0, 0, 0];
}

export function tileTexel(tile, x, y) {
  const [red, green, blue] = colorOf(tile);
  if (tile < TILES / 2) return [(red >> 3) + x, 64 + (green >> 3) + y, blue >> 3, 255];
  return x >= 3 && x < 13 && y >= 5 && y < 11 ? [red >> 1, green >> 1, blue >> 1, 192] : [0, 0, 0, 0];
}

export const glyphTexel = (character, x, y) => [255, 255, 255, 255 * (mix((character * GLYPH_HEIGHT + y) * GLYPH_WIDTH + x) & 1)];
