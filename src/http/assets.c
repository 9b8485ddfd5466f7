/* Files that are built into the binary. */
#include <string.h>

#include "base/sizes.h"
#include "http/endpoints.h"
#include "picture/palette.h"

#define SCRIPT(X, name, file) \
    X(name, "/web/" file, "text/javascript; charset=utf-8", "src/web/" file)

/* A symbol, the path it is served at, its type, and its file from the project's root. */
#define ASSETS(X)                                                              \
    X(openapi, "/openapi.yaml", "application/yaml", "openapi.yaml")            \
    X(index, "/", "text/html; charset=utf-8", "src/web/index.html")            \
    X(style, "/web/style.css", "text/css; charset=utf-8", "src/web/style.css") \
    X(icon, "/web/icon.svg", "image/svg+xml", "src/web/icon.svg")              \
    SCRIPT(X, chances, "chances.js")                                           \
    SCRIPT(X, controls, "controls.js")                                         \
    SCRIPT(X, curve, "curve.js")                                               \
    SCRIPT(X, defaults, "defaults.js")                                         \
    SCRIPT(X, dom, "dom.js")                                                   \
    SCRIPT(X, files, "files.js")                                               \
    SCRIPT(X, gutter, "gutter.js")                                             \
    SCRIPT(X, history, "history.js")                                           \
    SCRIPT(X, http, "http.js")                                                 \
    SCRIPT(X, link, "link.js")                                                 \
    SCRIPT(X, main, "main.js")                                                 \
    SCRIPT(X, numbers, "numbers.js")                                           \
    SCRIPT(X, pieces, "pieces.js")                                             \
    SCRIPT(X, questions, "questions.js")                                       \
    SCRIPT(X, screen, "screen.js")                                             \
    SCRIPT(X, settings, "settings.js")                                         \
    SCRIPT(X, share, "share.js")                                               \
    SCRIPT(X, squares, "squares.js")                                           \
    SCRIPT(X, view, "view.js")                                                 \
    SCRIPT(X, board_board, "board/board.js")                                   \
    SCRIPT(X, board_colours, "board/colours.js")                               \
    SCRIPT(X, board_grid, "board/grid.js")                                     \
    SCRIPT(X, board_paint_lines, "board/paint-lines.js")                       \
    SCRIPT(X, board_paint_marks, "board/paint-marks.js")                       \
    SCRIPT(X, board_paint, "board/paint.js")                                   \
    SCRIPT(X, board_painting, "board/painting.js")                             \
    SCRIPT(X, board_viewport, "board/viewport.js")                             \
    SCRIPT(X, board_zoom, "board/zoom.js")                                     \
    SCRIPT(X, panels_authors, "panels/authors.js")                             \
    SCRIPT(X, panels_build, "panels/build.js")                                 \
    SCRIPT(X, panels_check_path, "panels/check-path.js")                       \
    SCRIPT(X, panels_check_tours, "panels/check-tours.js")                     \
    SCRIPT(X, panels_coach, "panels/coach.js")                                 \
    SCRIPT(X, panels_drill, "panels/drill.js")                                 \
    SCRIPT(X, panels_game, "panels/game.js")                                   \
    SCRIPT(X, panels_heat_map, "panels/heat-map.js")                           \
    SCRIPT(X, panels_obstacles, "panels/obstacles.js")                         \
    SCRIPT(X, panels_paste, "panels/paste.js")                                 \
    SCRIPT(X, panels_path, "panels/path.js")                                   \
    SCRIPT(X, panels_play, "panels/play.js")                                   \
    SCRIPT(X, panels_position, "panels/position.js")                           \
    SCRIPT(X, panels_practise, "panels/practise.js")                           \
    SCRIPT(X, panels_probability, "panels/probability.js")                     \
    SCRIPT(X, panels_puzzle, "panels/puzzle.js")                               \
    SCRIPT(X, panels_scenery, "panels/scenery.js")                             \
    SCRIPT(X, panels_sheet, "panels/sheet.js")                                 \
    SCRIPT(X, panels_solve, "panels/solve.js")                                 \
    SCRIPT(X, panels_submissions, "panels/submissions.js")                     \
    SCRIPT(X, panels_tour_picture, "panels/tour-picture.js")                   \
    SCRIPT(X, panels_verdict, "panels/verdict.js")                             \
    SCRIPT(X, panels_walk, "panels/walk.js")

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
static const char palette[] = PALETTE_CSS;
static const struct asset assets[] = {
    {"/web/palette.css", "text/css; charset=utf-8", palette, palette + sizeof palette - 1},
    ASSETS(AS_ROW)};

const struct asset *asset_find(const char *path)
{
    for (size_t i = 0; i < ARRAY_COUNT(assets); i++)
        if (strcmp(assets[i].path, path) == 0)
            return &assets[i];
    return NULL;
}
