#include "server/assets.h"

#include <string.h>

/* A symbol, the path it is served at, its type, and its file from the project's root. */
#define ASSETS(X) X(openapi, "/openapi.yaml", "application/yaml", "openapi.yaml")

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
    for (size_t i = 0; i < sizeof assets / sizeof *assets; i++)
        if (strcmp(assets[i].path, path) == 0)
            return &assets[i];
    return NULL;
}
