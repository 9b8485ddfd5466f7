#include "http/assets.h"

#include <string.h>

#include "base/array.h"

#define SCRIPT(X, name, file) \
    X(name, "/web/" file, "text/javascript; charset=utf-8", "src/web/" file)

/* A symbol, the path it is served at, its type, and its file from the project's root. */
#define ASSETS(X)                                                              \
    X(openapi, "/openapi.yaml", "application/yaml", "openapi.yaml")            \
    X(index, "/", "text/html; charset=utf-8", "src/web/index.html")            \
    X(style, "/web/style.css", "text/css; charset=utf-8", "src/web/style.css") \
    X(icon, "/web/icon.svg", "image/svg+xml", "src/web/icon.svg")              \
    SCRIPT(X, api, "api.js")                                                   \
    SCRIPT(X, board, "board.js")                                               \
    SCRIPT(X, colours, "colours.js")                                           \
    SCRIPT(X, dom, "dom.js")                                                   \
    SCRIPT(X, main, "main.js")                                                 \
    SCRIPT(X, path, "path.js")                                                 \
    SCRIPT(X, picture, "picture.js")                                           \
    SCRIPT(X, probability, "probability.js")                                   \
    SCRIPT(X, squares, "squares.js")                                           \
    SCRIPT(X, state, "state.js")                                               \
    SCRIPT(X, tour_build, "tour-build.js")                                     \
    SCRIPT(X, tour_check, "tour-check.js")                                     \
    SCRIPT(X, tour_picture, "tour-picture.js")                                 \
    SCRIPT(X, tour_play, "tour-play.js")

/* The assembler copies each file into the binary, between two labels that C can see. */
#define EMBED(name, path, type, file)                       \
    __asm__(".pushsection .rodata\n"                        \
            ".globl asset_" #name ", asset_" #name "_end\n" \
            "asset_" #name ": .incbin \"" file "\"\n"       \
            "asset_" #name "_end:\n"                        \
            ".popsection");                                 \
    extern const char asset_##name[], asset_##name##_end[];
ASSETS(EMBED)

#define AS_ROW(name, path, type, file) {path, type, asset_##name, asset_##name##_end},
static const struct asset assets[] = {ASSETS(AS_ROW)};

const struct asset *asset_find(const char *path)
{
    for (size_t i = 0; i < ARRAY_COUNT(assets); i++)
        if (strcmp(assets[i].path, path) == 0)
            return &assets[i];
    return NULL;
}
