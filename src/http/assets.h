/* Files that are built into the binary. */
#ifndef HTTP_ASSETS_H
#define HTTP_ASSETS_H

struct asset {
    const char *path, *type;
    const char *start, *end;
};

/* Null if there is none at that path. */
const struct asset *asset_find(const char *path);

#endif
