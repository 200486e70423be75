/* The benchmark's first scene on SDL2's OpenGL renderer: copyf|geometry N FRAMES
 * It repeats crates/sprigg/examples/bench_scene/scene, and the pictures are compared. */
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { W = 1280, H = 720, WARM_UP = 3 };
typedef struct { float x, y, vx, vy; unsigned first, phase; } Sprite;

static unsigned below(unsigned n) {
    static Uint64 state = 1;
    state = state * 16807 % 2147483647;
    return state % n;
}
static float wrap(float v, float max) { return v < 0 ? v + max : v >= max ? v - max : v; }
static int by_value(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}
static void need(int ok) {
    if (!ok) { fprintf(stderr, "SDL: %s\n", SDL_GetError()); exit(1); }
}

static SDL_Texture *atlas(SDL_Renderer *r) {
    static Uint8 px[256][256][4];
    for (int y = 0; y < 256; y++)
        for (int x = 0; x < 256; x++) {
            int cell = y / 16 * 16 + x / 16, dx = x % 16 * 2 - 15, dy = y % 16 * 2 - 15;
            Uint8 *p = px[y][x];
            p[0] = cell * 37, p[1] = cell * 91 + x % 16 * 8, p[2] = y % 16 * 16;
            p[3] = SDL_clamp((256 - dx * dx - dy * dy) * 2, 0, 255);
        }
    SDL_Texture *t = SDL_CreateTexture(r, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, 256, 256);
    need(t != NULL);
    SDL_UpdateTexture(t, NULL, px, 256 * 4);
    SDL_SetTextureBlendMode(t, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(t, SDL_ScaleModeNearest);
    return t;
}

/* Hashes the frame and, if BENCH_PICTURE names a file, saves it there as a PPM. */
static unsigned take_picture(SDL_Renderer *r) {
    static Uint8 px[H][W][3];
    need(SDL_RenderReadPixels(r, NULL, SDL_PIXELFORMAT_RGB24, px, W * 3) == 0);
    const char *path = getenv("BENCH_PICTURE");
    if (path) {
        FILE *file = fopen(path, "wb");
        if (!file || fprintf(file, "P6 %d %d 255\n", W, H) < 0 || !fwrite(px, sizeof px, 1, file) || fclose(file)) {
            perror(path);
            exit(1);
        }
    }
    Uint64 h = 0;
    for (int y = H - 1; y >= 0; y--)
        for (int x = 0; x < W; x++)
            for (int c = 0; c < 3; c++) h = (h * 31 + px[y][x][c]) % 2147483647;
    return h;
}

int main(int argc, char **argv) {
    if (argc != 4) return fputs("usage: copyf|geometry N FRAMES\n", stderr), 2;
    int geometry = !strcmp(argv[1], "geometry"), n = atoi(argv[2]), frames = atoi(argv[3]);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); /* naming a driver would turn it off */
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "0");
    need(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_Window *win = SDL_CreateWindow("peer", 0, 0, W, H, SDL_WINDOW_OPENGL);
    need(win != NULL);
    SDL_Renderer *r = SDL_CreateRenderer(win, -1, SDL_RENDERER_ACCELERATED);
    need(r != NULL);
    SDL_Texture *tex = atlas(r);

    Sprite *sprites = malloc(n * sizeof *sprites);
    SDL_Vertex *verts = malloc(n * 4 * sizeof *verts);
    int *index = malloc(n * 6 * sizeof *index);
    double *ms = malloc(frames * sizeof *ms);
    for (int i = 0; i < n; i++) {
        Sprite *s = &sprites[i];
        s->x = below(1264 * 4) / 4.f + .125f;
        s->y = below(704 * 4) / 4.f + .125f;
        s->vx = below(16) / 4.f - 2;
        s->vy = (below(8) + 1) / 4.f;
        s->first = below(32) * 8;
        s->phase = below(32);
        for (int k = 0; k < 6; k++) index[i * 6 + k] = i * 4 + (int[]){0, 1, 2, 2, 1, 3}[k];
    }

    unsigned hash = 0;
    for (int tick = 1; tick <= WARM_UP + frames; tick++) {
        SDL_PumpEvents();
        Uint64 start = SDL_GetPerformanceCounter();
        SDL_SetRenderDrawColor(r, 0, 0, 0, 255);
        SDL_RenderClear(r);
        for (int i = 0; i < n; i++) {
            Sprite *s = &sprites[i];
            float x = s->x = wrap(s->x + s->vx, 1264), y = s->y = wrap(s->y + s->vy, 704);
            int cell = s->first + (tick + s->phase) / 4 % 8;
            if (geometry) {
                float u = cell % 16 / 16.f, v = cell / 16 / 16.f, d = 1 / 16.f;
                SDL_Color white = {255, 255, 255, 255};
                SDL_Vertex *q = &verts[i * 4];
                q[0] = (SDL_Vertex){{x, y}, white, {u, v}};
                q[1] = (SDL_Vertex){{x + 16, y}, white, {u + d, v}};
                q[2] = (SDL_Vertex){{x, y + 16}, white, {u, v + d}};
                q[3] = (SDL_Vertex){{x + 16, y + 16}, white, {u + d, v + d}};
            } else {
                SDL_RenderCopyF(r, tex, &(SDL_Rect){cell % 16 * 16, cell / 16 * 16, 16, 16}, &(SDL_FRect){x, y, 16, 16});
            }
        }
        if (geometry) need(SDL_RenderGeometry(r, tex, verts, n * 4, index, n * 6) == 0);
        Uint32 pixel;
        need(SDL_RenderReadPixels(r, &(SDL_Rect){0, 0, 1, 1}, SDL_PIXELFORMAT_ARGB8888, &pixel, 4) == 0);
        if (tick > WARM_UP)
            ms[tick - WARM_UP - 1] = (SDL_GetPerformanceCounter() - start) * 1e3 / SDL_GetPerformanceFrequency();
        else if (tick == WARM_UP)
            hash = take_picture(r);
        SDL_RenderPresent(r);
    }
    qsort(ms, frames, sizeof *ms, by_value);
    const char *name = ((const char *(*)(GLenum))SDL_GL_GetProcAddress("glGetString"))(GL_RENDERER);
    printf("sdl2/%s %.*s n=%d ms=%.4f hash=%08x\n", argv[1], (int)strcspn(name, " "), name, n, ms[frames / 2], hash);
    SDL_Quit();
    return 0;
}
